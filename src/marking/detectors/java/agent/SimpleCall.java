package watcher;

import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/**
 * A call on a latch, a semaphore or an atomic. A call both releases and acquires the object's clock,
 * unless its method is in one of the sets below.
 */
final class SimpleCall extends Call {
    private static final Set<String> ONLY_RELEASE = Set.of("countDown", "release");
    private static final Set<String> ONLY_ACQUIRE =
            Set.of("acquire", "acquireUninterruptibly", "tryAcquire", "await", "get", "getCount");
    private static final Set<String> WAITS = Set.of("acquire", "acquireUninterruptibly", "await", "exchange");
    /** These methods return {@code false} when their time is up, and then they acquire nothing. */
    private static final Set<String> CAN_GIVE_UP = Set.of("tryAcquire", "await");

    SimpleCall(Object object, Site site) {
        super(object, site);
    }

    @Override
    void begin(ThreadRecord thread) {
        boolean isLate = object instanceof CountDownLatch latch && name.equals("countDown") && isOpen(latch);
        if (!ONLY_ACQUIRE.contains(name) && !isLate) {
            Clocks.release(thread, object);
        }
        // A board may be kept in an AtomicIntegerArray, so a call on such an array counts as work.
        if (object.getClass().getName().endsWith("Array")) {
            thread.job.noteAccess(thread);
        }
    }

    /**
     * Returns {@code true} if the latch is at 0. A subclass never counts as open, since it may count
     * differently.
     */
    private static boolean isOpen(CountDownLatch latch) {
        return latch.getClass() == CountDownLatch.class && latch.getCount() == 0;
    }

    @Override
    void acquire(ThreadRecord thread) {
        if (!ONLY_RELEASE.contains(name)) {
            Clocks.acquire(thread, object);
        }
    }

    /** {@code updateAndGet} stores its value after its lambda has run, and so publishes the lambda's writes. */
    @Override
    void endCallback(ThreadRecord thread) {
        Clocks.release(thread, object);
    }

    @Override
    void end(ThreadRecord thread, Object result) {
        if (CAN_GIVE_UP.contains(name) && Boolean.FALSE.equals(result)) {
            return;
        }
        acquire(thread);
        thread.owesAPause |= object instanceof Semaphore && name.startsWith("acquire");
    }

    @Override
    boolean waitsForASignal() {
        return WAITS.contains(name);
    }

    @Override
    String reason() {
        if (object instanceof CountDownLatch latch) {
            return "for a latch that is still at " + latch.getCount();
        }
        return object instanceof Semaphore ? "for a semaphore's permit" : super.reason();
    }
}

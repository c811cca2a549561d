package watcher;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;

/** A call on an object that has one clock. Unless we know better, a call both releases and acquires it. */
final class SimpleCall extends Call {
    private static final Set<String> ONLY_RELEASE = Set.of("countDown", "release", "unlock", "signal", "signalAll");
    private static final Set<String> ONLY_ACQUIRE =
            Set.of("acquire", "acquireUninterruptibly", "tryAcquire", "lock", "tryLock", "get", "getCount");

    private static final Map<Object, Clock> CLOCKS = new IdentityHashMap<>();

    private final boolean isCollection;

    SimpleCall(Object object, String name, boolean isCollection) {
        super(object, name);
        this.isCollection = isCollection;
    }

    private Clock clock() {
        return CLOCKS.computeIfAbsent(object, it -> new Clock());
    }

    @Override
    void release(WatchedThread thread) {
        if (!ONLY_ACQUIRE.contains(name) && !(object instanceof CountDownLatch && name.equals("await"))) {
            thread.release(clock());
        }
        if (isCollection) {
            BlindSpots.noteConcurrentCollection();
            // It can be read where we do not look, as in `new ArrayList<>(queue)`.
            thread.release(WatchedThread.MAYBE_KNOWN_TO_ALL);
        }
        if (object instanceof ConcurrentHashMap && name.matches("(forEach|reduce|search).*")) {
            Report.doubt("it calls " + name + " on a ConcurrentHashMap");
        }
    }

    @Override
    void acquire(WatchedThread thread) {
        if (!ONLY_RELEASE.contains(name)) {
            thread.acquire(clock());
        }
    }

    @Override
    void end(WatchedThread thread, Object result) {
        acquire(thread);
        thread.owesAPause |= object instanceof Condition || (object instanceof Semaphore && name.startsWith("acquire"));
        // A condition belongs to its lock, and a read lock to its write lock.
        boolean isPartOfIt = result instanceof Condition || result instanceof Lock || result instanceof ReadWriteLock;
        if (isPartOfIt && name.matches("newCondition|readLock|writeLock|as.*Lock")) {
            CLOCKS.put(result, clock());
        }
    }

    @Override
    String reason() {
        if (object instanceof CountDownLatch latch) {
            return "for a latch that is still at " + latch.getCount();
        } else if (object instanceof Semaphore) {
            return "for a semaphore's permit";
        } else if (object instanceof Condition) {
            return "for a signal";
        } else if (object instanceof BlockingQueue<?> queue) {
            return queue.isEmpty() ? "for an item in a queue" : "for room in a queue";
        }
        return object instanceof Lock ? "for a lock" : super.reason();
    }
}

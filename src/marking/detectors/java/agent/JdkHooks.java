package watcher;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;

/** The hooks that the JDK's own threads, pools and futures call. */
public final class JdkHooks {
    private JdkHooks() {}

    public static void startsThread(Object thread) {
        ThreadRecord.Starter starter = Threads.starterOf((Thread) thread);
        if (starter != ThreadRecord.Starter.STRANGER) {
            withLock(() -> Threads.start((Thread) thread, starter));
        }
    }

    public static void hiresWorker(Object pool, Object thread) {
        withLock(() -> Pool.of(pool).hire((Thread) thread));
    }

    public static void joinsPool(Object pool) {
        hiresWorker(pool, Thread.currentThread());
    }

    public static void wrapsPool(Object wrapper, Object pool) {
        withLock(() -> Pool.wrap(wrapper, pool));
    }

    public static void submitsTask(Object pool, Object task) {
        if (pool != null && !runsVirtualThreads(pool)) {
            int width = Pool.widthOf(pool);
            withLock(() -> Tasks.submit(Threads.current(), task, Pool.of(pool), width));
        }
    }

    public static void beginsTask(Object task) {
        withLock(() -> Tasks.begin(Threads.current(), task));
    }

    public static void endsTask() {
        withLock(() -> Tasks.end(Threads.current()));
    }

    public static void failsTask(Object task, Object exception) {
        if (!Threads.isInternal(Thread.currentThread())) {
            Crashes.failTask((Future<?>) task, (Throwable) exception);
        }
        releases(task);
    }

    public static void asksForResult(Object task) {
        withLock(() -> Crashes.seeResult(task));
    }

    public static void throwsOutOfThread(Object exception) {
        if (!Threads.isInternal(Thread.currentThread())) {
            Crashes.endThread((Throwable) exception);
        }
    }

    public static void releases(Object object) {
        withLock(() -> Clocks.release(Threads.current(), object));
    }

    public static void acquires(Object object) {
        withLock(() -> Clocks.acquire(Threads.current(), object));
    }

    /** The program's own shutdown hooks have all ended by now. */
    public static void endsProgram() {
        Ending.finish();
    }

    /**
     * Runs {@code hook} under our lock, except on the JDK's internal threads. Some internal threads
     * carry virtual threads, and could deadlock with a virtual thread over our lock.
     */
    private static void withLock(Runnable hook) {
        if (!Threads.isInternal(Thread.currentThread())) {
            synchronized (Hooks.LOCK) {
                hook.run();
            }
        }
    }

    private static boolean runsVirtualThreads(Object pool) {
        return pool instanceof ForkJoinPool forkJoin
                && forkJoin.getFactory().getClass().getName().startsWith("java.lang.VirtualThread");
    }
}

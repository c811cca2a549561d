package watcher;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;

/** One of the JDK's executors, or a timer. */
final class Pool {
    /** A queue with this much room never fills. */
    private static final int ENDLESS_ROOM = Integer.MAX_VALUE / 2;

    private static final Map<Object, Pool> ALL = new IdentityHashMap<>();

    /**
     * The threads that have run this pool's tasks. A thread that waits for a fork-join task may help,
     * and so be a worker too.
     */
    private final Set<Thread> workers = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The most tasks that the pool can run at once. */
    int width;
    /** The number of tasks that were submitted and have not begun. */
    int queued;
    /** The JDK has pools for its own chores, which never run the program's code. */
    boolean hasRunTheProgram;

    static Pool of(Object executor) {
        return ALL.computeIfAbsent(executor, it -> new Pool());
    }

    /**
     * Makes {@code wrapper} stand for {@code executor}. {@code newSingleThreadExecutor} hides its
     * pool in a wrapper.
     */
    static void wrap(Object wrapper, Object executor) {
        ALL.put(wrapper, of(executor));
    }

    static int widthOf(Object executor) {
        if (executor instanceof ThreadPoolExecutor pool) {
            // A pool grows past its core size only when its queue is full.
            boolean canGrow = pool.getQueue().remainingCapacity() < ENDLESS_ROOM;
            return canGrow ? pool.getMaximumPoolSize() : Math.max(1, pool.getCorePoolSize());
        }
        return executor instanceof ForkJoinPool pool ? pool.getParallelism() : 1;
    }

    void hire(Thread worker) {
        workers.add(worker);
    }

    /** Returns {@code true} if tasks are waiting for a second worker that has not come yet. */
    boolean lacksASecondWorker() {
        return queued > 0 && width > 1 && workers.size() == 1;
    }

    /** Makes everything that the workers have done so far happen-before {@code waiter}'s next step. */
    void orderWorkersBefore(ThreadRecord waiter) {
        for (Thread thread : workers) {
            ThreadRecord worker = Threads.find(thread);
            if (worker != null) {
                worker.acquireFromOpenCalls();
                worker.release(waiter.clock);
            }
        }
    }
}

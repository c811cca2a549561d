package watcher;

import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;

/**
 * A call on an executor or a future. {@link JdkHooks} order each task and each future, so only the waits for a
 * whole pool are left for this class.
 */
final class PoolCall extends Call {
    private static final Set<String> WAITS = Set.of(
            "get", "join", "quietlyJoin", "invoke", "invokeAll", "invokeAny", "take", "poll",
            "awaitTermination", "awaitQuiescence", "helpQuiesce", "close");
    /**
     * A program can tell from these methods that its tasks are done, though the javadoc promises no
     * happens-before order.
     */
    private static final Set<String> STATISTICS = Set.of(
            "getActiveCount", "getCompletedTaskCount", "getPoolSize", "isTerminating", "getActiveThreadCount",
            "getRunningThreadCount", "getQueuedTaskCount", "getQueuedSubmissionCount", "hasQueuedSubmissions");

    PoolCall(Object object, Site site) {
        super(object, site);
    }

    @Override
    void begin(ThreadRecord thread) {
        thread.job.endStretch();
        Crashes.mayIgnoreFailures |= name.equals("invokeAny");
        if (STATISTICS.contains(name)) {
            Report.doubt("it polls a pool's " + name);
        }
    }

    @Override
    void end(ThreadRecord thread, Object result) {
        if (showsThatAllAreDone(result)) {
            Pool.of(object).orderWorkersBefore(thread);
        } else if (object instanceof CompletionService && result instanceof Future && !name.equals("submit")) {
            Clocks.acquire(thread, result);
        } else if (name.equals("getQueue")) {
            SafeCollectionCall.expose(result);
        }
    }

    private boolean showsThatAllAreDone(Object result) {
        // The common pool never terminates. Its `awaitTermination` waits for the tasks, and then returns false.
        boolean isCommonPool = object instanceof ForkJoinPool && object == ForkJoinPool.commonPool();
        return switch (name) {
            case "awaitTermination" -> isCommonPool || Boolean.TRUE.equals(result);
            case "isTerminated", "awaitQuiescence", "isQuiescent" -> Boolean.TRUE.equals(result);
            case "close" -> !isCommonPool;
            case "helpQuiesce" -> true;
            default -> false;
        };
    }

    @Override
    boolean waitsForASignal() {
        return WAITS.contains(name);
    }

    @Override
    String reason() {
        return object instanceof ExecutorService pool && name.equals("awaitTermination") && !pool.isShutdown()
                ? "for the end of a pool that was never shut down"
                : "for a task to end";
    }
}

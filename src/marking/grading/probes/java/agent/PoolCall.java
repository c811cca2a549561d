package watcher;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.stream.BaseStream;

/**
 * A call on an executor, a future, a fork-join task or a parallel stream.
 *
 * <p>A task comes after all that was submitted before it began. The future of an executor's task has a clock
 * of its own. Any other wait counts as a wait for all that the workers have done so far.
 */
final class PoolCall extends Call {
    private static final Set<String> ONLY_SUBMIT = Set.of("submit", "execute", "fork", "runAsync", "supplyAsync");
    private static final Set<String> ONLY_WAIT =
            Set.of("get", "join", "isDone", "awaitTermination", "isTerminated", "close");
    private static final Set<String> DO_NEITHER = Set.of("shutdown", "isShutdown");
    /** With only these in a stream, no element's work waits for another's. */
    private static final String INDEPENDENT_STAGES =
            "forEach|(flat)?[mM]ap.*|filter|parallel|boxed|sum|count|toArray|toList";
    private static final String CHAINING =
            "(then|when|handle|exceptionally|schedule|runAfter).*|.*Either.*|parallelPrefix|parallelSort";

    private static final Clock SUBMITTED = new Clock();
    private static final Map<Object, Clock> FUTURES = new IdentityHashMap<>();
    /** The threads that have run a task. One that waits for a task may help with it. */
    private static final Set<WatchedThread> WORKERS = new HashSet<>();

    private static int submissions;
    /** Whether one task may begin because another has ended, as after {@code thenRun}. */
    private static boolean areTasksChained;

    PoolCall(Object object, String name) {
        super(object, name);
    }

    @Override
    void release(WatchedThread thread) {
        if (ONLY_WAIT.contains(name) || DO_NEITHER.contains(name)) {
            return;
        }
        thread.release(SUBMITTED);
        submissions++;
        areTasksChained |= object instanceof BaseStream ? !name.matches(INDEPENDENT_STAGES) : name.matches(CHAINING);
        areTasksChained |= object instanceof CountedCompleter;
    }

    @Override
    void acquire(WatchedThread thread) {
        if (ONLY_SUBMIT.contains(name) || DO_NEITHER.contains(name)) {
            return;
        }
        if (object instanceof FutureTask) {
            thread.acquire(FUTURES.getOrDefault(object, new Clock()));
        } else {
            acquireFromWorkers(thread);
        }
    }

    private static void acquireFromWorkers(WatchedThread thread) {
        thread.acquire(SUBMITTED);
        for (WatchedThread worker : WORKERS) {
            worker.release(thread.clock);
        }
    }

    @Override
    void end(WatchedThread thread, Object result) {
        acquire(thread);
        if (object instanceof ExecutorService pool && ONLY_WAIT.contains(name) && pool.isTerminated()) {
            Threads.ALL.stream().filter(it -> it.starter == WatchedThread.Starter.POOL).forEach(Threads::countAsJoined);
        }
    }

    static void completeFuture(WatchedThread thread, Object future) {
        thread.acquireFromOpenCalls();
        thread.release(FUTURES.computeIfAbsent(future, it -> new Clock()));
    }

    /** Whether a method that this thread has entered from that class could be the start of a task. */
    static boolean isATask(WatchedThread thread, String caller) {
        boolean isInAPool = thread.starter == WatchedThread.Starter.POOL;
        boolean isHelping = thread.calls.stream().anyMatch(call -> call instanceof PoolCall);
        // The program may have an executor of its own making.
        boolean isCalledAsATask = caller.startsWith("java.util.concurrent.CompletableFuture");
        return isCalledAsATask || (Agent.isOfJdk(caller) && (isInAPool || isHelping));
    }

    /** Whether beginning a task now would tell it anything. */
    static boolean hasNews(WatchedThread thread) {
        return areTasksChained || thread.submissionsSeen != submissions;
    }

    static void beginTask(WatchedThread thread) {
        WORKERS.add(thread);
        thread.submissionsSeen = submissions;
        thread.acquire(SUBMITTED);
        if (areTasksChained) {
            acquireFromWorkers(thread);
        }
    }

    @Override
    String reason() {
        return object instanceof ExecutorService pool && name.equals("awaitTermination") && !pool.isShutdown()
                ? "for the end of a pool that was never shut down"
                : "for a task to end";
    }
}

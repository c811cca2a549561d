package watcher;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All the threads, and the happens-before order that their starts and ends give. */
final class Threads {
    /** The number of threads is limited because the vector clocks of n threads take n * n numbers. */
    private static final int MOST = 2_500;

    private static final Set<String> POOLS =
            Set.of("java.util.concurrent.ThreadPoolExecutor", "java.util.concurrent.ForkJoinPool", "java.util.Timer");

    static final List<ThreadRecord> ALL = new ArrayList<>();
    private static final Map<Thread, ThreadRecord> BY_THREAD = new IdentityHashMap<>();
    private static final ThreadLocal<ThreadRecord> CURRENT = ThreadLocal.withInitial(Threads::findOrAddCurrent);

    /** Becomes {@code true} when {@code main} waits for other threads in any way but {@code join} and {@code sleep}. */
    static boolean hasMainWaited;

    private Threads() {}

    /** Returns our record of the calling thread. The caller need not hold the lock. */
    static ThreadRecord current() {
        return CURRENT.get();
    }

    /** Returns null for a thread that we have not met. */
    static ThreadRecord find(Thread thread) {
        return BY_THREAD.get(thread);
    }

    private static ThreadRecord findOrAddCurrent() {
        synchronized (Hooks.LOCK) {
            ThreadRecord known = find(Thread.currentThread());
            if (known != null) {
                return known;
            }
            var starter = ALL.isEmpty() ? ThreadRecord.Starter.PROGRAM : ThreadRecord.Starter.STRANGER;
            return add(Thread.currentThread(), starter);
        }
    }

    private static ThreadRecord add(Thread thread, ThreadRecord.Starter starter) {
        ThreadRecord watched = new ThreadRecord(thread, ALL.size(), starter);
        ALL.add(watched);
        BY_THREAD.put(thread, watched);
        return watched;
    }

    static boolean areTooMany() {
        return ALL.size() > MOST;
    }

    static void start(Thread thread, ThreadRecord.Starter starter) {
        // The hook can run twice for one thread, since one `start` method may call another.
        if (BY_THREAD.containsKey(thread)) {
            return;
        }
        ThreadRecord parent = current();
        ThreadRecord child = add(thread, starter);
        parent.acquireFromOpenCalls();
        if (starter == ThreadRecord.Starter.PROGRAM) {
            child.job = Jobs.start(parent, null);
            child.job.noteStep(child);
        } else if (starter == ThreadRecord.Starter.SHUTDOWN) {
            // A shutdown hook comes after the call that added it, and after every thread that has ended.
            Clocks.acquire(child, thread);
            ALL.forEach(other -> join(child, other.thread));
        }
        parent.release(child.clock);
    }

    /** Returns {@code true} for the threads with which the JDK does its own chores. */
    static boolean isInternal(Thread thread) {
        return thread.getClass().getName().startsWith("jdk.internal.");
    }

    /** Works out who is calling {@code start}, from the current stack. */
    static ThreadRecord.Starter starterOf(Thread thread) {
        if (isInternal(thread)) {
            return ThreadRecord.Starter.STRANGER;
        }
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String caller = frame.getClassName();
            if (POOLS.contains(caller)) {
                return ThreadRecord.Starter.POOL;
            } else if (Agent.isStudents(caller) || caller.startsWith("java.util.concurrent.")) {
                return ThreadRecord.Starter.PROGRAM;
            } else if (caller.equals("java.lang.ApplicationShutdownHooks")) {
                return ThreadRecord.Starter.SHUTDOWN;
            } else if (frame.getMethodName().equals("<clinit>") || caller.contains("awt.")) {
                break;
            }
        }
        return ThreadRecord.Starter.STRANGER;
    }

    /**
     * Makes all of {@code thread}'s steps happen-before {@code joiner}'s next step, if {@code thread}
     * has ended.
     */
    static void join(ThreadRecord joiner, Thread thread) {
        ThreadRecord ended = find(thread);
        if (ended != null && thread.getState() == Thread.State.TERMINATED) {
            ended.acquireFromOpenCalls();
            joiner.acquire(ended.clock);
        }
    }

    static void noteWait(ThreadRecord thread) {
        hasMainWaited |= thread.isMain() && ALL.size() > 1;
    }
}

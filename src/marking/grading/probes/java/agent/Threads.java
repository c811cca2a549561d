package watcher;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** All the threads, and how many are at work at once. */
final class Threads {
    /** The clocks of n threads take n * n numbers. */
    private static final int MOST = 2_500;
    /** With more accesses than this beside another thread, the first thread does more than wait. */
    private static final int ACCESSES_THAT_ARE_WORK = 20;

    static final List<WatchedThread> ALL = new ArrayList<>();
    private static final Map<Thread, WatchedThread> BY_THREAD = new IdentityHashMap<>();

    /** Started and not yet joined. Those that are alive at one moment would be mere luck. */
    private static int unjoined;

    static int mostUnjoined;
    static boolean hasFirstWorked;
    private static int accessesOfFirst;

    private Threads() {}

    static WatchedThread current() {
        WatchedThread known = BY_THREAD.get(Thread.currentThread());
        if (known != null) {
            return known;
        }
        var starter = ALL.isEmpty() ? WatchedThread.Starter.PROGRAM : WatchedThread.Starter.STRANGER;
        return add(Thread.currentThread(), starter);
    }

    private static WatchedThread add(Thread thread, WatchedThread.Starter starter) {
        WatchedThread watched = new WatchedThread(thread, ALL.size(), starter);
        ALL.add(watched);
        BY_THREAD.put(thread, watched);
        return watched;
    }

    static boolean areTooMany() {
        return ALL.size() > MOST;
    }

    static void start(Thread thread, WatchedThread.Starter starter) {
        // One `start` may call another.
        if (BY_THREAD.containsKey(thread) || starter == WatchedThread.Starter.STRANGER) {
            return;
        }
        WatchedThread parent = current();
        parent.acquireFromOpenCalls();
        parent.release(add(thread, starter).clock);
        mostUnjoined = Math.max(mostUnjoined, ++unjoined);
        accessesOfFirst = 0;
    }

    /** Works out who is calling {@code start}, from the current stack. */
    static WatchedThread.Starter starterOf(Thread thread) {
        if (thread.getClass().getName().startsWith("jdk.internal.")) {
            return WatchedThread.Starter.STRANGER;
        }
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String caller = frame.getClassName();
            if (caller.startsWith("java.util.concurrent.") || caller.equals("java.util.Timer")) {
                return WatchedThread.Starter.POOL;
            } else if (Agent.isStudents(caller)) {
                return WatchedThread.Starter.PROGRAM;
            } else if (frame.getMethodName().equals("<clinit>") || caller.matches(".*(awt\\.|Shutdown).*")) {
                break;
            }
        }
        return WatchedThread.Starter.STRANGER;
    }

    /** If that thread has ended, {@code joiner} now knows it. */
    static void join(WatchedThread joiner, Thread thread) {
        WatchedThread ended = BY_THREAD.get(thread);
        if (ended != null && thread.getState() == Thread.State.TERMINATED) {
            ended.acquireFromOpenCalls();
            joiner.acquire(ended.clock);
            countAsJoined(ended);
        }
    }

    static void countAsJoined(WatchedThread thread) {
        if (!thread.isJoined && thread.number > 0 && thread.starter != WatchedThread.Starter.STRANGER) {
            thread.isJoined = true;
            unjoined--;
        }
    }

    static void noteAccess(WatchedThread thread) {
        if (thread.number == 0 && unjoined > 0) {
            hasFirstWorked |= ++accessesOfFirst > ACCESSES_THAT_ARE_WORK;
        }
    }
}

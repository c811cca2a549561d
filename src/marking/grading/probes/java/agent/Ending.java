package watcher;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.concurrent.locks.LockSupport;

/** Writes the report when the program ends, or ends a program that is stuck or has been watched for long enough. */
final class Ending {
    private static final long NANOSECONDS_BETWEEN_LOOKS = 100_000_000;
    private static final int STILL_LOOKS_WHEN_STUCK = 5;
    private static final long MOST_NANOSECONDS = 3_500_000_000L;

    private Ending() {}

    static void watchForIt() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Report.save(true), "watcher-report"));
        Thread lookout = new Thread(Ending::lookUntilStuck, "watcher-lookout");
        lookout.setDaemon(true);
        lookout.start();
    }

    private static void lookUntilStuck() {
        long watched = 0;
        long accessesBefore = 0;
        int stillLooks = 0;
        while (true) {
            long began = System.nanoTime();
            LockSupport.parkNanos(NANOSECONDS_BETWEEN_LOOKS);
            // This JVM may be javac, or a build tool.
            if (!Report.hasSeenTheProgram) {
                continue;
            }
            watched += System.nanoTime() - began;
            synchronized (Hooks.LOCK) {
                stillLooks = Hooks.accesses == accessesBefore && allWait() ? stillLooks + 1 : 0;
                accessesBefore = Hooks.accesses;
                if (Threads.areTooMany()) {
                    stop(true);
                } else if (stillLooks == STILL_LOOKS_WHEN_STUCK || watched > MOST_NANOSECONDS || Memory.isFull()) {
                    Threads.ALL.forEach(Ending::reportWhereItIs);
                    stop(false);
                }
            }
        }
    }

    private static void stop(boolean hasSeenEnough) {
        Report.save(hasSeenEnough);
        Runtime.getRuntime().halt(0);
    }

    private static boolean allWait() {
        for (WatchedThread watched : Threads.ALL) {
            Thread.State state = watched.thread.getState();
            if (state == Thread.State.RUNNABLE || state == Thread.State.TIMED_WAITING) {
                return false;
            }
        }
        return true;
    }

    private static void reportWhereItIs(WatchedThread watched) {
        Thread thread = watched.thread;
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (Agent.isStudents(frame.getClassName())) {
                String folder = frame.getClassName().substring(0, frame.getClassName().lastIndexOf('.') + 1);
                String holder = holderOfItsLock(thread);
                String file = folder.replace('.', '/') + frame.getFileName();
                String reason = reason(watched, holder);
                Report.line("wait", Report.nameOf(watched), file, frame.getLineNumber(), reason, holder);
                return;
            }
        }
        boolean hasMainEnded = !Threads.ALL.get(0).thread.isAlive();
        if (watched.starter == WatchedThread.Starter.POOL && thread.isAlive() && !thread.isDaemon() && hasMainEnded) {
            Report.line("idle", Report.nameOf(watched));
        }
    }

    /** It is empty for a thread that is running. */
    private static String reason(WatchedThread watched, String holder) {
        if (!holder.isEmpty()) {
            return "for a lock";
        }
        return watched.calls.isEmpty() ? "" : watched.calls.get(watched.calls.size() - 1).reason();
    }

    /** Empty if it waits for no lock of the program's. */
    @SuppressWarnings("deprecation") // Java 17 has no `threadId`.
    private static String holderOfItsLock(Thread thread) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
        String holder = info == null ? null : info.getLockOwnerName();
        return holder == null || holder.startsWith("watcher-") ? "" : holder;
    }
}

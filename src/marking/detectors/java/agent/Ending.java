package watcher;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Writes the report when the program ends, or ends a program that is stuck or has been watched for long enough. */
final class Ending {
    private static final long NANOSECONDS_BETWEEN_LOOKS = 100_000_000;
    /** A thread that has been woken may still seem to wait, so one look cannot show that a program is stuck. */
    private static final int LOOKS_THAT_SHOW_STUCK = 5;

    private static final long MOST_NANOSECONDS =
            TimeUnit.SECONDS.toNanos(Long.parseLong(System.getenv("THREADLIFE_SECONDS")));

    private Ending() {}

    static void watchForIt() {
        // In the program's own thread group, the lookout thread would add to `Thread.activeCount`.
        ThreadGroup systemGroup = Thread.currentThread().getThreadGroup().getParent();
        Thread lookout = new Thread(systemGroup, Ending::lookUntilStuck, "watcher-lookout");
        lookout.setDaemon(true);
        lookout.start();
    }

    /** Runs when the program has ended by itself. */
    static void finish() {
        synchronized (Hooks.LOCK) {
            Crashes.reportUnseenFailures();
        }
        Report.save(false);
    }

    private static void lookUntilStuck() {
        // This JVM may be running javac or a build tool, and not the student's program.
        while (!Report.hasSeenTheProgram) {
            LockSupport.parkNanos(NANOSECONDS_BETWEEN_LOOKS);
        }
        long began = System.nanoTime();
        long lastActive = began;
        long workBefore = -1;
        int stuckLooks = 0;
        while (true) {
            LockSupport.parkNanos(NANOSECONDS_BETWEEN_LOOKS);
            long now = System.nanoTime();
            long work = Activity.workDone();
            boolean isQuiet = work == workBefore;
            workBefore = work;
            lastActive = isQuiet ? lastActive : now;
            stuckLooks = isQuiet && Activity.nothingCanWakeAThread() ? stuckLooks + 1 : 0;
            if (stuckLooks == LOOKS_THAT_SHOW_STUCK) {
                stop("stuck", now - lastActive);
            } else if (now - began > MOST_NANOSECONDS) {
                stop("time", now - lastActive);
            } else if (isFull()) {
                stop("full", 0);
            }
        }
    }

    private static boolean isFull() {
        synchronized (Hooks.LOCK) {
            return Threads.areTooMany() || Clocks.areTooMany();
        }
    }

    private static void stop(String why, long quietNanoseconds) {
        // `areInTheCode` loads classes, so it must run before we take the lock.
        boolean mayStartMore = !why.equals("full") && ThreadStarts.areInTheCode();
        synchronized (Hooks.LOCK) {
            Report.line("stopped", why, TimeUnit.NANOSECONDS.toMillis(quietNanoseconds));
            if (!why.equals("full")) {
                Waits.report();
            }
            // A program that was still running might yet have asked for the results of its tasks.
            if (why.equals("stuck")) {
                Crashes.reportUnseenFailures();
            }
            Report.save(mayStartMore);
            Runtime.getRuntime().halt(0);
        }
    }
}

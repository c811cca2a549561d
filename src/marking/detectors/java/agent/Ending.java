package watcher;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Writes the report when the program ends, or ends a program that is stuck or has been watched for long enough. */
final class Ending {
    private static final long NANOSECONDS_BETWEEN_LOOKS = 100_000_000;
    private static final int STILL_LOOKS_WHEN_STUCK = 5;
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
        Report.save(false);
    }

    private static void lookUntilStuck() {
        long watched = 0;
        long accessesBefore = 0;
        int stillLooks = 0;
        while (true) {
            long began = System.nanoTime();
            LockSupport.parkNanos(NANOSECONDS_BETWEEN_LOOKS);
            // This JVM may be running javac or a build tool, and not the student's program.
            if (!Report.hasSeenTheProgram) {
                continue;
            }
            watched += System.nanoTime() - began;
            boolean isFull;
            synchronized (Hooks.LOCK) {
                stillLooks = Hooks.accesses == accessesBefore && allWait() ? stillLooks + 1 : 0;
                accessesBefore = Hooks.accesses;
                isFull = Threads.areTooMany() || Clocks.areTooMany();
            }
            boolean mayBeStuck = stillLooks == STILL_LOOKS_WHEN_STUCK || watched > MOST_NANOSECONDS;
            if (mayBeStuck || isFull) {
                stop(mayBeStuck);
            }
        }
    }

    private static void stop(boolean mayBeStuck) {
        // `areInTheCode` loads classes, so it must run before we take the lock.
        boolean mayStartMore = ThreadStarts.areInTheCode();
        synchronized (Hooks.LOCK) {
            if (mayBeStuck) {
                Waits.report();
            }
            Report.save(mayStartMore);
            Runtime.getRuntime().halt(0);
        }
    }

    private static boolean allWait() {
        for (ThreadRecord watched : Threads.ALL) {
            Thread.State state = watched.thread.getState();
            if (state == Thread.State.RUNNABLE || state == Thread.State.TIMED_WAITING) {
                return false;
            }
        }
        return true;
    }
}

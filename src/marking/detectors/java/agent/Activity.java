package watcher;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;

/** Tells a program that is still running from a program that is stuck. */
final class Activity {
    private static long accessesBefore = -1;

    private Activity() {}

    /** Returns a number that changes whenever one of the program's threads runs. */
    static long workDone() {
        long work;
        synchronized (Hooks.LOCK) {
            work = Hooks.accesses;
        }
        if (work != accessesBefore) {
            accessesBefore = work;
            return work;
        }
        // A thread may also print or sleep in a loop, with no access to memory.
        for (ThreadRecord watched : allThreads()) {
            // The JVM wakes a blocked thread now and then, only to try the lock again.
            if (watched.thread.getState() != Thread.State.BLOCKED) {
                work += ManagementFactory.getThreadMXBean().getThreadCpuTime(Waits.idOf(watched));
            }
        }
        return work;
    }

    /** Returns {@code true} if every thread waits with no time limit, and nothing outside the program can end a wait. */
    static boolean nothingCanWakeAThread() {
        boolean keepsTheJvmAlive = false;
        for (ThreadRecord watched : allThreads()) {
            Thread.State state = watched.thread.getState();
            if (state == Thread.State.WAITING || state == Thread.State.BLOCKED) {
                keepsTheJvmAlive |= !watched.thread.isDaemon();
            } else if (state != Thread.State.TERMINATED && !waitsForATask(watched)) {
                return false;
            }
        }
        return keepsTheJvmAlive && !hasAWindow() && ProcessHandle.current().children().findAny().isEmpty();
    }

    /** Returns {@code true} for an idle thread of a pool, unless the pool holds a task for a later time. */
    private static boolean waitsForATask(ThreadRecord watched) {
        if (watched.starter != ThreadRecord.Starter.POOL || watched.thread.getState() != Thread.State.TIMED_WAITING) {
            return false;
        }
        return Arrays.stream(watched.thread.getStackTrace())
                .map(StackTraceElement::getClassName)
                .noneMatch(name -> Agent.isStudents(name) || name.contains("Delay") || name.contains("Timer"));
    }

    /** A click in a window can wake any thread. */
    static boolean hasAWindow() {
        return Thread.getAllStackTraces().keySet().stream().anyMatch(it -> it.getName().startsWith("AWT-"));
    }

    private static List<ThreadRecord> allThreads() {
        synchronized (Hooks.LOCK) {
            return List.copyOf(Threads.ALL);
        }
    }
}

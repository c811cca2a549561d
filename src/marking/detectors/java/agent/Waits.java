package watcher;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.List;

/** Reports where each thread is, and what it waits for, when a run is stopped. */
final class Waits {
    private Waits() {}

    static void report() {
        boolean hasMainEnded = !Threads.ALL.get(0).thread.isAlive();
        if (hasMainEnded) {
            Report.line("main-ended");
        }
        if (Activity.hasAWindow()) {
            Report.line("window");
        }
        // All threads are looked at in one moment, since looks at different moments could show a false cycle.
        long[] ids = Threads.ALL.stream().mapToLong(Waits::idOf).toArray();
        ThreadInfo[] infos = ManagementFactory.getThreadMXBean().getThreadInfo(ids, 1);
        for (ThreadRecord watched : Threads.ALL) {
            List<Object> places = placesIn(watched.thread.getStackTrace());
            if (!places.isEmpty()) {
                String holder = holderOfItsLock(infos[watched.number]);
                List<Object> fields = new ArrayList<>(List.of(Report.nameOf(watched), reason(watched, holder), holder));
                fields.addAll(places);
                Report.line("wait", fields.toArray());
            } else if (hasMainEnded && keepsAPoolAlive(watched)) {
                Report.line("idle", Report.nameOf(watched));
            }
        }
    }

    private static boolean keepsAPoolAlive(ThreadRecord watched) {
        return watched.starter == ThreadRecord.Starter.POOL && watched.thread.isAlive() && !watched.thread.isDaemon();
    }

    /**
     * Returns the file and line of the innermost frame in the student's code. The nearest caller in another
     * class follows, since a line inside a home-made semaphore does not tell which use of it is stuck.
     */
    static List<Object> placesIn(StackTraceElement[] stack) {
        StackTraceElement innermost = null;
        for (StackTraceElement frame : stack) {
            // The hidden class behind a lambda has no lines.
            if (!Agent.isStudents(frame.getClassName()) || frame.getLineNumber() < 0) {
                continue;
            }
            if (innermost == null) {
                innermost = frame;
            } else if (!frame.getClassName().equals(innermost.getClassName())) {
                return List.of(fileOf(innermost), innermost.getLineNumber(), fileOf(frame), frame.getLineNumber());
            }
        }
        return innermost == null ? List.of() : List.of(fileOf(innermost), innermost.getLineNumber());
    }

    private static String fileOf(StackTraceElement frame) {
        String folder = frame.getClassName().substring(0, frame.getClassName().lastIndexOf('.') + 1);
        return folder.replace('.', '/') + frame.getFileName();
    }

    /** Returns the phrase that follows "waits" in the report, or "" for a thread that is running. */
    private static String reason(ThreadRecord watched, String holder) {
        if (!holder.isEmpty()) {
            return "for a lock";
        }
        return watched.calls.isEmpty() || !watched.isWaiting() ? "" : watched.innermostCall().reason();
    }

    /**
     * Returns the name of the thread that holds the lock for which this thread waits with no time limit, or "" if
     * there is no such thread. {@code info} is null for a virtual thread.
     */
    private static String holderOfItsLock(ThreadInfo info) {
        if (info == null || info.getLockInfo() == null) {
            return "";
        }
        // A thread in `Object.wait` waits for a notify, and not for the holder of the monitor.
        boolean isInLock = info.getThreadState() == Thread.State.WAITING
                && info.getLockInfo().getClassName().startsWith("java.util.concurrent.locks.");
        if (!isInLock && info.getThreadState() != Thread.State.BLOCKED) {
            return "";
        }
        for (ThreadRecord other : Threads.ALL) {
            if (idOf(other) == info.getLockOwnerId()) {
                return Report.nameOf(other);
            }
        }
        return "";
    }

    @SuppressWarnings("deprecation") // Java 17 has no `threadId`.
    static long idOf(ThreadRecord watched) {
        return watched.thread.getId();
    }
}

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
        for (ThreadRecord watched : Threads.ALL) {
            List<Object> places = placesOf(watched.thread);
            if (!places.isEmpty()) {
                String holder = holderOfItsLock(watched.thread);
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
     * Returns the file and line of the thread's innermost frame in the student's code. The nearest caller in another
     * class follows, since a line inside a home-made semaphore does not tell which use of it is stuck.
     */
    private static List<Object> placesOf(Thread thread) {
        StackTraceElement innermost = null;
        for (StackTraceElement frame : thread.getStackTrace()) {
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
     * Returns the name of the thread that holds the lock for which {@code thread} waits, or "" if
     * there is no such thread.
     */
    @SuppressWarnings("deprecation") // Java 17 has no `threadId`.
    private static String holderOfItsLock(Thread thread) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
        for (ThreadRecord other : Threads.ALL) {
            if (info != null && other.thread.getId() == info.getLockOwnerId()) {
                return Report.nameOf(other);
            }
        }
        return "";
    }
}

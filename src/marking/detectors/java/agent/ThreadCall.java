package watcher;

import java.util.Set;

/**
 * A call on a {@link Thread}, other than {@code start}. The hook for {@code start} is inside the JDK,
 * so that it also sees the threads that a pool starts.
 */
final class ThreadCall extends Call {
    private static final Set<String> CAN_SHOW_ITS_END = Set.of("join", "isAlive", "getState");

    private final Thread other;

    ThreadCall(Thread other, Site site) {
        super(other, site);
        this.other = other;
    }

    @Override
    void begin(ThreadRecord thread) {
        if (CAN_SHOW_ITS_END.contains(name)) {
            thread.job.endStretch();
        }
        if (name.equals("interrupt")) {
            thread.release(ThreadRecord.MAYBE_KNOWN_TO_ALL);
        }
    }

    @Override
    void acquire(ThreadRecord thread) {
        if (CAN_SHOW_ITS_END.contains(name)) {
            Threads.join(thread, other);
        }
    }

    @Override
    String reason() {
        ThreadRecord watched = Threads.find(other);
        return "for " + (watched == null ? other.getName() : Report.nameOf(watched)) + " to end";
    }
}

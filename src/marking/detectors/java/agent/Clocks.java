package watcher;

import java.util.IdentityHashMap;
import java.util.Map;

/** The clock of each object through which threads synchronise, such as a latch, a task or a future. */
final class Clocks {
    private static final int MOST = 500_000;

    private static final Map<Object, Clock> ALL = new IdentityHashMap<>();

    private Clocks() {}

    static boolean areTooMany() {
        return ALL.size() > MOST;
    }

    static Clock of(Object object) {
        return ALL.computeIfAbsent(object, it -> new Clock());
    }

    static void release(ThreadRecord thread, Object object) {
        thread.acquireFromOpenCalls();
        thread.release(of(object));
    }

    static void acquire(ThreadRecord thread, Object object) {
        Clock clock = ALL.get(object);
        if (clock != null) {
            thread.acquire(clock);
        }
    }
}

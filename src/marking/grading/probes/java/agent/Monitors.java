package watcher;

import java.util.IdentityHashMap;
import java.util.Map;

/** {@code synchronized} and {@code wait}. */
final class Monitors {
    private static final class Monitor {
        final Clock clock = new Clock();
        WatchedThread holder;
        int depth;
    }

    private static final Map<Object, Monitor> ALL = new IdentityHashMap<>();

    private Monitors() {}

    private static Monitor of(Object object) {
        return ALL.computeIfAbsent(object, it -> new Monitor());
    }

    static void enter(WatchedThread thread, Object object) {
        Monitor monitor = of(object);
        if (monitor.holder != thread) {
            // The last holder left a synchronized method by an exception, where there is no hook.
            if (monitor.depth > 0) {
                monitor.holder.release(monitor.clock);
            }
            monitor.holder = thread;
            monitor.depth = 0;
        }
        monitor.depth++;
        thread.acquire(monitor.clock);
    }

    static void leave(WatchedThread thread, Object object) {
        Monitor monitor = of(object);
        thread.acquireFromOpenCalls();
        thread.release(monitor.clock);
        monitor.depth = Math.max(0, monitor.depth - 1);
    }

    static final class Wait extends Call {
        private int depth;

        Wait(Object object) {
            super(object, "wait");
        }

        @Override
        void release(WatchedThread thread) {
            Monitor monitor = of(object);
            thread.release(monitor.clock);
            depth = monitor.depth;
            monitor.depth = 0;
        }

        @Override
        void acquire(WatchedThread thread) {
            thread.acquire(of(object).clock);
        }

        @Override
        void end(WatchedThread thread, Object result) {
            enter(thread, object);
            of(object).depth = depth;
            thread.owesAPause = true;
        }

        @Override
        String reason() {
            return "for a notify";
        }
    }
}

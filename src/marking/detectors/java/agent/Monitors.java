package watcher;

import java.util.IdentityHashMap;
import java.util.Map;

/** Follows {@code synchronized} and {@code wait}. */
final class Monitors {
    static final class Monitor {
        final Object object;
        final Clock clock = new Clock();
        ThreadRecord holder;
        int depth;

        Monitor(Object object) {
            this.object = object;
        }
    }

    private static final Map<Object, Monitor> ALL = new IdentityHashMap<>();

    private Monitors() {}

    private static Monitor of(Object object) {
        return ALL.computeIfAbsent(object, Monitor::new);
    }

    static Clock clockOf(Object object) {
        return of(object).clock;
    }

    static void enter(ThreadRecord thread, Object object) {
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
        if (!thread.locks.now().contains(monitor)) {
            thread.locks.add(monitor);
        }
        thread.acquire(monitor.clock);
    }

    static void leave(ThreadRecord thread, Object object) {
        Monitor monitor = of(object);
        thread.acquireFromOpenCalls();
        thread.release(monitor.clock);
        monitor.depth = Math.max(0, monitor.depth - 1);
    }

    static final class Wait extends Call {
        private int depth;

        Wait(Object object, Site site) {
            super(object, site);
        }

        @Override
        void begin(ThreadRecord thread) {
            Monitor monitor = of(object);
            thread.release(monitor.clock);
            depth = monitor.depth;
            monitor.depth = 0;
        }

        @Override
        void acquire(ThreadRecord thread) {
            thread.acquire(of(object).clock);
        }

        @Override
        void end(ThreadRecord thread, Object result) {
            // The thread called `wait` without the monitor, and got an exception.
            if (!Thread.holdsLock(object)) {
                return;
            }
            enter(thread, object);
            of(object).depth = depth;
            thread.owesAPause = true;
        }

        @Override
        boolean waitsForASignal() {
            return true;
        }

        @Override
        String reason() {
            return "for a notify";
        }
    }
}

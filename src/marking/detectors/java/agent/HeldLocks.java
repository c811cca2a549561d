package watcher;

import java.util.ArrayList;
import java.util.List;

/**
 * The locks that one thread holds. They play no part in finding a race, but they decide the advice
 * for it.
 */
final class HeldLocks {
    /** Each change makes a new list, since the records of earlier accesses keep the old list. */
    private List<Object> locks = List.of();

    /** {@code lock} is our own record of a monitor or a lock. */
    void add(Object lock) {
        locks = new ArrayList<>(locks);
        locks.add(lock);
    }

    void remove(Object lock) {
        locks = new ArrayList<>(locks);
        locks.remove(lock);
    }

    /** Returns the locks that are held now. Only the thread that holds them may call this. */
    List<Object> now() {
        for (Object lock : locks) {
            // An exception can end a synchronized method, and no hook sees the monitor's release.
            if (lock instanceof Monitors.Monitor monitor && !Thread.holdsLock(monitor.object)) {
                remove(lock);
            }
        }
        return locks;
    }
}

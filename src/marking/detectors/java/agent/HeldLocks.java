package watcher;

import java.util.ArrayList;
import java.util.List;

/** The locks that one thread holds. They decide no race, but they tell which advice fits it. */
final class HeldLocks {
    /** Each change makes a new list, since earlier accesses keep the old one. */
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

    /** Only the thread itself may call this. */
    List<Object> now() {
        for (Object lock : locks) {
            // An exception can leave a synchronized method, and no hook sees that.
            if (lock instanceof Monitors.Monitor monitor && !Thread.holdsLock(monitor.object)) {
                remove(lock);
            }
        }
        return locks;
    }
}

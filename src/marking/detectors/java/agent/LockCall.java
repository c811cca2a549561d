package watcher;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A call on a lock of {@code java.util.concurrent}, or on one of its conditions. */
final class LockCall extends Call {
    private static final Set<String> LOCKING = Set.of(
            "lock", "lockInterruptibly", "tryLock",
            "readLock", "readLockInterruptibly", "writeLock", "writeLockInterruptibly");
    /** These methods return a part of the same lock: a condition, or one half of a read-write lock. */
    private static final Set<String> GIVING_A_PART =
            Set.of("newCondition", "readLock", "writeLock", "asReadLock", "asWriteLock", "asReadWriteLock");

    /** Readers have a separate clock, since a read lock does not order one reader after another. */
    private static final class Lock {
        final Clock writers = new Clock();
        final Clock readers = new Clock();
    }

    private static final Map<Object, Lock> ALL = new IdentityHashMap<>();

    private Lock lock;

    LockCall(Object object, Site site) {
        super(object, site);
    }

    private boolean isReader() {
        return object instanceof ReentrantReadWriteLock.ReadLock;
    }

    @Override
    void begin(ThreadRecord thread) {
        lock = ALL.computeIfAbsent(object, it -> new Lock());
        boolean unlocks = name.startsWith("unlock") || name.startsWith("tryUnlock");
        if (unlocks) {
            thread.locks.remove(lock);
        }
        if (unlocks || waitsForASignal() || name.startsWith("tryConvert")) {
            thread.release(isReader() ? lock.readers : lock.writers);
        }
        if (name.equals("tryOptimisticRead")) {
            Report.doubt("it reads optimistically with a StampedLock");
        }
    }

    @Override
    void end(ThreadRecord thread, Object result) {
        boolean hasFailed = LOCKING.contains(name) && (result == THROWN || Boolean.FALSE.equals(result));
        if (hasFailed || name.startsWith("unlock")) {
            return;
        }
        // A StampedLock's `readLock` is different: it takes the lock and returns a number, so `result`
        // is null.
        if (GIVING_A_PART.contains(name) && result != null) {
            ALL.put(result, lock);
            return;
        }
        thread.acquire(lock.writers);
        if (!isReader()) {
            thread.acquire(lock.readers);
        }
        if (LOCKING.contains(name)) {
            thread.locks.add(lock);
        }
        thread.owesAPause |= object instanceof Condition;
    }

    @Override
    boolean waitsForASignal() {
        return name.startsWith("await");
    }

    @Override
    String reason() {
        return object instanceof Condition ? "for a signal" : "for a lock";
    }
}

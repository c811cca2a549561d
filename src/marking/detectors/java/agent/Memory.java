package watcher;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The latest accesses to each field and element, and the races between them. */
final class Memory {
    /**
     * Past this number, we forget all variables and begin again. That can hide a race, but never
     * invents a race.
     */
    private static final int MOST_VARIABLES = 500_000;

    /** One read or write. {@code time} is the accessing thread's own entry in its vector clock. */
    record Access(ThreadRecord thread, int time, Site site, boolean isWrite, List<Object> locks) {
        boolean comesBefore(ThreadRecord other) {
            return time <= other.clock.timeOf(thread.number);
        }
    }

    private static final class Variable {
        Access write;
        /** Each thread's last read since {@code write}. */
        final Map<ThreadRecord, Access> reads = new HashMap<>(2);
    }

    /** The variables, by object and then by field, index or key. A static field's object is null. */
    private static final Map<Object, Map<Object, Variable>> VARIABLES = new IdentityHashMap<>();

    /** The clock of each volatile field, by object and then by field. */
    private static final Map<Object, Map<Field, Clock>> VOLATILES = new IdentityHashMap<>();

    private static int count;

    private Memory() {}

    private static Variable variable(Object object, Object key) {
        if (count > MOST_VARIABLES) {
            VARIABLES.clear();
            count = 0;
        }
        return VARIABLES.computeIfAbsent(object, it -> new HashMap<>()).computeIfAbsent(key, it -> {
            count++;
            return new Variable();
        });
    }

    static void accessField(ThreadRecord thread, Object object, Field field, Site site, boolean isWrite) {
        if (!Modifier.isVolatile(field.getModifiers())) {
            access(thread, object, field, site, isWrite);
        } else if (isWrite) {
            thread.acquireFromOpenCalls();
            thread.release(clockOf(object, field));
        } else {
            thread.acquire(clockOf(object, field));
        }
    }

    private static Clock clockOf(Object object, Field field) {
        return VOLATILES.computeIfAbsent(object, it -> new HashMap<>()).computeIfAbsent(field, it -> new Clock());
    }

    /** {@code key} is a field, an index, or a key in a collection. */
    static void access(ThreadRecord thread, Object object, Object key, Site site, boolean isWrite) {
        if (canRace(thread)) {
            thread.job.noteAccess(thread);
            record(thread, object, key, site, isWrite);
        }
    }

    /**
     * Records accesses to the indices from {@code first} up to {@code end}. The whole range counts as
     * one step of work.
     */
    static void accessRange(ThreadRecord thread, Object object, int first, int end, Site site, boolean isWrite) {
        if (canRace(thread)) {
            thread.job.noteAccess(thread);
            for (int index = first; index < end; index++) {
                record(thread, object, index, site, isWrite);
            }
        }
    }

    /**
     * Returns {@code false} if there is only one thread, or inside a static initialiser, which the
     * JVM orders before every use of the class.
     */
    private static boolean canRace(ThreadRecord thread) {
        return thread.classSetups == 0 && (Threads.ALL.size() > 1 || Jobs.haveStarted());
    }

    private static void record(ThreadRecord thread, Object object, Object key, Site site, boolean isWrite) {
        Variable variable = variable(object, key);
        Access now = new Access(thread, thread.time(), site, isWrite, thread.locks.now());
        check(variable.write, now, object, key);
        if (isWrite) {
            for (Access read : variable.reads.values()) {
                check(read, now, object, key);
            }
            variable.reads.clear();
            variable.write = now;
        } else {
            variable.reads.put(thread, now);
        }
    }

    private static void check(Access earlier, Access now, Object object, Object key) {
        if (earlier == null || earlier.comesBefore(now.thread())) {
            return;
        }
        now.thread().catchUp();
        if (!earlier.comesBefore(now.thread()) && Report.isNewRace(earlier, now) && !BlindSpots.isUnderAStreamsLock()) {
            Report.race(nameOf(object, key, earlier, now), earlier, now);
        }
    }

    /**
     * Returns a variable's name, such as {@code count} or {@code next[9][19]}. If the two threads
     * know an array by different names, the writer's name is used.
     */
    private static String nameOf(Object object, Object key, Access earlier, Access now) {
        if (key instanceof Field field) {
            return field.getName();
        }
        if (!object.getClass().isArray()) {
            String type = object.getClass().getSimpleName();
            String collection = (type.startsWith("A") ? "an " : "a ") + type;
            return key == PlainCollectionCall.STRUCTURE ? collection : "item " + key + " of " + collection;
        }
        Access[] both = earlier.isWrite() ? new Access[] {earlier, now} : new Access[] {now, earlier};
        for (Access access : both) {
            for (var named : access.thread().arrays.entrySet()) {
                String path = pathTo(object, named.getValue());
                if (path != null) {
                    return named.getKey() + path + "[" + key + "]";
                }
            }
        }
        return "element " + key + " of an array";
    }

    /** Returns the indices that lead from {@code root} to {@code array}, such as {@code [9]}, or null. */
    private static String pathTo(Object array, Object root) {
        if (root == array) {
            return "";
        }
        if (root instanceof Object[] rows && root.getClass().getComponentType().isArray()) {
            for (int index = 0; index < rows.length; index++) {
                String rest = pathTo(array, rows[index]);
                if (rest != null) {
                    return "[" + index + "]" + rest;
                }
            }
        }
        return null;
    }
}

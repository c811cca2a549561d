package watcher;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** The latest accesses to each field and element, and the races between them. */
final class Memory {
    private static final int MOST_VARIABLES = 500_000;

    /** {@code time} is the thread's own. */
    record Access(WatchedThread thread, int time, Site site, boolean isWrite) {
        boolean comesBefore(WatchedThread other) {
            return time <= other.clock.timeOf(thread.number);
        }
    }

    private static final class Variable {
        Access write;
        /** Each thread's last read since that write. */
        final Map<WatchedThread, Access> reads = new HashMap<>(2);
        /** For a volatile field. */
        final Clock writes = new Clock();
    }

    /** By object, and then by field or index. A static field's object is null. */
    private static final Map<Object, Map<Object, Variable>> VARIABLES = new IdentityHashMap<>();

    private static int count;

    private Memory() {}

    static boolean isFull() {
        return count > MOST_VARIABLES;
    }

    private static Variable variable(Object object, Object key) {
        return VARIABLES.computeIfAbsent(object, it -> new HashMap<>()).computeIfAbsent(key, it -> {
            count++;
            return new Variable();
        });
    }

    static void accessField(WatchedThread thread, Object object, Field field, Site site, boolean isWrite) {
        if (!Modifier.isVolatile(field.getModifiers())) {
            access(thread, object, field, site, isWrite);
        } else if (isWrite) {
            thread.acquireFromOpenCalls();
            thread.release(variable(object, field).writes);
        } else {
            thread.acquire(variable(object, field).writes);
        }
    }

    /** {@code key} is a field or an index. */
    static void access(WatchedThread thread, Object object, Object key, Site site, boolean isWrite) {
        // The JVM orders a class's setup before every use of the class.
        if (thread.classSetups > 0) {
            return;
        }
        Threads.noteAccess(thread);
        Variable variable = variable(object, key);
        Access now = new Access(thread, thread.clock.timeOf(thread.number), site, isWrite);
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
        if (!earlier.comesBefore(now.thread()) && Report.isNewRace(earlier, now)) {
            Report.race(nameOf(object, key, earlier, now), earlier, now);
        }
    }

    /** Such as {@code count} or {@code next[9][19]}. The writer's name for an array comes first. */
    private static String nameOf(Object object, Object key, Access earlier, Access now) {
        if (key instanceof Field field) {
            return field.getName();
        }
        if (!object.getClass().isArray()) {
            return key instanceof Integer ? "item " + key + " of an ArrayList" : "the size of an ArrayList";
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

    /** The indices that lead from {@code root} to {@code array}, or null. */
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

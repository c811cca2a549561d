package watcher;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Set;

/** What the rewritten program calls. All that we know is guarded by {@link #LOCK}. */
public final class Hooks {
    static final Object LOCK = new Object();
    /** It stands still while the program does. */
    static long accesses;

    private static final Set<String> RESIZING_A_LIST = Set.of("add", "addAll", "clear");

    private Hooks() {}

    public static void entersMethod() {
        WatchedThread thread;
        synchronized (LOCK) {
            thread = Threads.current();
            if (thread.starter == WatchedThread.Starter.STRANGER) {
                Report.doubt("its code runs on the JDK's thread " + thread.thread.getName());
            }
            if (!PoolCall.hasNews(thread)) {
                return;
            }
        }
        // The stack begins with this method, and then the one that was entered.
        var caller = StackWalker.getInstance().walk(frames -> frames.skip(2).findFirst());
        synchronized (LOCK) {
            if (caller.isEmpty() || !PoolCall.isATask(thread, caller.get().getClassName())) {
                return;
            }
            PoolCall.beginTask(thread);
        }
        // Or one quick thread might run every task, and they could not race.
        Pauses.pause();
    }

    public static void beginsClassSetup() {
        synchronized (LOCK) {
            Threads.current().classSetups++;
        }
    }

    public static void endsClassSetup() {
        synchronized (LOCK) {
            WatchedThread thread = Threads.current();
            thread.classSetups--;
            thread.release(WatchedThread.MAYBE_KNOWN_TO_ALL);
        }
    }

    public static void startsThread(Object thread) {
        WatchedThread.Starter starter = Threads.starterOf((Thread) thread);
        synchronized (LOCK) {
            Threads.start((Thread) thread, starter);
        }
    }

    public static void completesFuture(Object future) {
        synchronized (LOCK) {
            PoolCall.completeFuture(Threads.current(), future);
        }
    }

    public static void entersMonitor(Object object) {
        synchronized (LOCK) {
            Monitors.enter(Threads.current(), object);
        }
    }

    public static void leavesMonitor(Object object) {
        synchronized (LOCK) {
            Monitors.leave(Threads.current(), object);
        }
    }

    /** Returns what {@link #endsCall} needs. */
    public static Object beginsCall(Object object, int site) {
        String name = Site.numbered(site).name;
        if (RESIZING_A_LIST.contains(name)) {
            accessList(object, "size", site, true);
        }
        Call call = Calls.of(object, name);
        if (call == null && !name.equals("notifyAll")) {
            return null;
        }
        synchronized (LOCK) {
            WatchedThread thread = Threads.current();
            thread.owesAPause |= call == null;
            if (call != null) {
                thread.acquireFromOpenCalls();
                call.release(thread);
                thread.calls.add(call);
            }
        }
        return call;
    }

    public static void endsCall(Object result, Object begun) {
        if (begun instanceof Call call) {
            synchronized (LOCK) {
                WatchedThread thread = Threads.current();
                thread.calls.remove(call);
                call.end(thread, result);
            }
        }
    }

    public static void readsField(Object object, int site) {
        accessField(object, Site.numbered(site), false);
    }

    public static void writesField(Object object, int site) {
        accessField(object, Site.numbered(site), true);
    }

    private static void accessField(Object object, Site site, boolean isWrite) {
        Field field = site.field().orElse(null);
        if (field != null && !Modifier.isFinal(field.getModifiers())) {
            synchronized (LOCK) {
                accesses++;
                Memory.accessField(Threads.current(), object, field, site, isWrite);
            }
        }
    }

    public static void namesArray(Object array, int site) {
        synchronized (LOCK) {
            Threads.current().arrays.put(Site.numbered(site).name, array);
        }
    }

    public static void readsElement(Object array, int index, int site) {
        accessElements(array, index, 1, site, false);
    }

    public static void writesElement(Object array, int index, int site) {
        accessElements(array, index, 1, site, true);
    }

    public static void readsItem(Object list, int index, int site) {
        accessList(list, index, site, false);
    }

    public static void writesItem(Object list, int index, int site) {
        accessList(list, index, site, true);
    }

    /** We do not see inside the JDK's collections. But an ArrayList is much like an array. */
    private static void accessList(Object list, Object key, int site, boolean isWrite) {
        if (list != null && list.getClass() == ArrayList.class) {
            synchronized (LOCK) {
                Memory.access(Threads.current(), list, key, Site.numbered(site), isWrite);
            }
        }
    }

    public static void readsArray(Object array, int site) {
        accessElements(array, 0, array == null ? 0 : Array.getLength(array), site, false);
    }

    public static void writesArray(Object array, int site) {
        accessElements(array, 0, Array.getLength(array), site, true);
    }

    public static void copiesArray(Object from, int fromIndex, Object to, int toIndex, int length, int site) {
        accessElements(from, fromIndex, length, site, false);
        accessElements(to, toIndex, length, site, true);
    }

    private static void accessElements(Object array, int first, int count, int site, boolean isWrite) {
        boolean owesAPause;
        synchronized (LOCK) {
            accesses++;
            WatchedThread thread = Threads.current();
            for (int index = first; index < first + count && !Memory.isFull(); index++) {
                Memory.access(thread, array, index, Site.numbered(site), isWrite);
            }
            owesAPause = thread.owesAPause;
            thread.owesAPause = false;
        }
        // All who wake from a home-made barrier must have left it, before a fast one comes to it again.
        if (owesAPause) {
            Pauses.pause();
        }
    }
}

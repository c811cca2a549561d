package watcher;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The hooks that the rewritten program calls. {@link #LOCK} guards all of the agent's state. */
public final class Hooks {
    static final Object LOCK = new Object();
    /** The number of accesses so far. If this count stops growing, the program may be stuck. */
    static long accesses;

    /** The JDK's methods that read the whole of a collection that they are given. */
    private static final Set<String> READING_THEIR_ARGUMENT =
            Set.of("<init>", "addAll", "putAll", "copyOf", "join", "max", "min", "frequency", "sort");

    private Hooks() {}

    public static void entersMethod() {
        ThreadRecord thread = Threads.current();
        Job job = thread.job;
        synchronized (LOCK) {
            job.noteStep(thread);
            if (job.hasBegun) {
                return;
            }
            Jobs.begin(thread);
        }
        Pauses.holdForCompany(job);
    }

    public static void leavesMethod() {
        ThreadRecord thread = Threads.current();
        if (!thread.calls.isEmpty()) {
            synchronized (LOCK) {
                thread.innermostCall().endCallback(thread);
            }
        }
    }

    /**
     * Runs when an exception is caught. Ends each open call whose calling method is no longer waiting
     * on the stack.
     */
    public static void catches() {
        ThreadRecord thread = Threads.current();
        if (thread.calls.isEmpty()) {
            return;
        }
        List<StackTraceElement> stack = Arrays.asList(new Throwable().getStackTrace());
        // The stack begins with this hook, and then the method that has caught the exception.
        List<StackTraceElement> callers = stack.subList(2, stack.size());
        synchronized (LOCK) {
            while (!thread.calls.isEmpty() && callers.stream().noneMatch(thread.innermostCall().site::isInMethodOf)) {
                thread.abandonCallsFrom(thread.calls.size() - 1);
            }
        }
    }

    public static void beginsClassSetup() {
        synchronized (LOCK) {
            Threads.current().classSetups++;
        }
    }

    public static void endsClassSetup() {
        synchronized (LOCK) {
            ThreadRecord thread = Threads.current();
            thread.classSetups--;
            thread.release(ThreadRecord.MAYBE_KNOWN_TO_ALL);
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

    /** Returns the object that {@link #endsCall} needs. {@code argument} is null unless it may be an index or a key. */
    public static Object beginsCall(Object object, Object argument, int number) {
        Site site = Site.numbered(number);
        if (site.name.equals("notifyAll")) {
            Threads.current().owesAPause = true;
        }
        Call call = Calls.of(object, argument, site);
        if (call == null) {
            return null;
        }
        synchronized (LOCK) {
            ThreadRecord thread = Threads.current();
            if (call.waitsForASignal()) {
                Threads.noteWait(thread);
            }
            thread.acquireFromOpenCalls();
            call.begin(thread);
            thread.calls.add(call);
        }
        return call;
    }

    public static void endsCall(Object result, Object begun) {
        if (begun instanceof Call call) {
            synchronized (LOCK) {
                ThreadRecord thread = Threads.current();
                thread.abandonCallsFrom(thread.calls.lastIndexOf(call) + 1);
                thread.calls.remove(call);
                call.end(thread, result);
            }
        }
    }

    /** Runs before the program hands a collection to one of the JDK's methods. */
    public static void passesCollection(Object collection, int number) {
        if (collection == null) {
            return;
        }
        Site site = Site.numbered(number);
        boolean isSafe = Calls.isSafeCollection(collection);
        boolean isPlain = PlainCollectionCall.CLASSES.contains(collection.getClass());
        synchronized (LOCK) {
            if (isSafe) {
                SafeCollectionCall.expose(collection);
            } else if (isPlain && READING_THEIR_ARGUMENT.contains(site.name)) {
                PlainCollectionCall.readAll(Threads.current(), collection, site);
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

    public static void readsArray(Object array, int site) {
        accessElements(array, 0, array == null ? 0 : Array.getLength(array), site, false);
    }

    /** Records a read of the array and of its rows, as {@code Arrays.deepToString} makes. */
    public static void readsNestedArrays(Object array, int site) {
        readsArray(array, site);
        if (array instanceof Object[] rows) {
            for (Object row : rows) {
                if (row != null && row.getClass().isArray()) {
                    readsArray(row, site);
                }
            }
        }
    }

    public static void readsStart(Object array, int end, int site) {
        readsRange(array, 0, end, site);
    }

    /** {@code Arrays.copyOfRange} allows a range that passes the array's end. */
    public static void readsRange(Object array, int first, int end, int site) {
        accessElements(array, first, Math.min(end, Array.getLength(array)) - first, site, false);
    }

    public static void writesRange(Object array, int first, int end, int site) {
        accessElements(array, first, end - first, site, true);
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
            ThreadRecord thread = Threads.current();
            Memory.accessRange(thread, array, first, first + count, Site.numbered(site), isWrite);
            owesAPause = thread.owesAPause;
            thread.owesAPause = false;
        }
        // Pause, so that every thread can leave a home-made barrier before this thread reaches the
        // barrier again.
        if (owesAPause) {
            Pauses.pause();
        }
    }
}

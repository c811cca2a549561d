package watcher;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/** Reports each exception that ends a thread, or that a task throws and the program never looks at. */
final class Crashes {
    private static final int MOST = 50;

    /** The fields of a report's line for each task that has failed, until the program asks for the task's result. */
    private static final Map<Object, Object[]> UNSEEN_FAILURES = new IdentityHashMap<>();

    private static int reported;

    /** Becomes {@code true} at a call of {@code invokeAny}, which is meant to ignore the tasks that fail. */
    static boolean mayIgnoreFailures;

    private Crashes() {}

    static void endThread(Throwable exception) {
        Object[] fields = describe("uncaught", exception);
        synchronized (Hooks.LOCK) {
            if (reported++ < MOST) {
                Report.line("crash", fields);
            }
        }
    }

    static void failTask(Future<?> task, Throwable exception) {
        // `cancel` and `shutdownNow` are meant to end a task with an exception.
        boolean wasInterrupted =
                exception instanceof InterruptedException || exception.getCause() instanceof InterruptedException;
        if (wasInterrupted || task.isCancelled()) {
            return;
        }
        Object[] fields = describe("unseen", exception);
        synchronized (Hooks.LOCK) {
            if (UNSEEN_FAILURES.size() < MOST) {
                UNSEEN_FAILURES.put(task, fields);
            }
        }
    }

    /** Runs when someone asks for a task's result. The caller holds the lock. */
    static void seeResult(Object task) {
        // `invokeAll` calls `get` only to wait, and throws the exception away.
        if (UNSEEN_FAILURES.containsKey(task)
                && Arrays.stream(new Throwable().getStackTrace()).noneMatch(Crashes::isInvokeAll)) {
            UNSEEN_FAILURES.remove(task);
        }
    }

    private static boolean isInvokeAll(StackTraceElement frame) {
        return frame.getMethodName().equals("invokeAll") && Agent.isOfJdk(frame.getClassName());
    }

    /** The caller holds the lock. */
    static void reportUnseenFailures() {
        if (!mayIgnoreFailures) {
            UNSEEN_FAILURES.values().forEach(fields -> Report.line("crash", fields));
        }
    }

    /** The caller must not hold the lock, since {@code getMessage} may be the student's code, and may block. */
    private static Object[] describe(String kind, Throwable exception) {
        List<Object> fields = new ArrayList<>(List.of(Report.nameOf(Threads.current()), kind, "" + exception));
        Throwable first = exception.getCause() == null ? exception : exception.getCause();
        fields.addAll(Waits.placesIn(first.getStackTrace()));
        fields.addAll(Waits.placesIn(exception.getStackTrace()));
        return fields.toArray();
    }
}

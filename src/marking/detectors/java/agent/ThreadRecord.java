package watcher;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Our record of one of the program's threads. */
final class ThreadRecord {
    /** The code that started a thread. A stranger is one of the JDK's own threads, such as Swing's. */
    enum Starter {
        PROGRAM,
        POOL,
        SHUTDOWN,
        STRANGER
    }

    /**
     * The steps that any thread may have acquired in ways that we do not follow: see
     * {@link #catchUp}.
     */
    static final Clock MAYBE_KNOWN_TO_ALL = new Clock();

    final Thread thread;
    final int number;
    final Starter starter;
    final Clock clock = new Clock();
    final HeldLocks locks = new HeldLocks();
    /** The calls that the thread has begun and not ended, with the innermost last. */
    final List<Call> calls = new ArrayList<>();
    /** The tasks that the thread is running. A fork-join task may run others while it waits. */
    final Deque<Tasks.Running> tasks = new ArrayDeque<>();
    /** The array that the thread last read from each field, by the field's name. */
    final Map<String, Object> arrays = new HashMap<>();
    /** The iterators and other views that the thread has taken of plain collections. */
    final Map<Object, PlainCollectionCall.View> views = new IdentityHashMap<>(2);

    /** The work that the thread is doing now. Between tasks, a pool's thread has a job that is never counted. */
    Job job;
    /** The number of static initialisers that the thread is inside. */
    int classSetups;
    /** If {@code true}, the thread lets the others run before its next access to an array. */
    boolean owesAPause;
    /** The number of tasks that had been handed to pools when the thread last began a task. */
    int submissionsSeen;

    ThreadRecord(Thread thread, int number, Starter starter) {
        this.thread = thread;
        this.number = number;
        this.starter = starter;
        job = isMain() ? Jobs.MAIN : new Job(null, null);
        clock.tick(number);
    }

    boolean isMain() {
        return number == 0;
    }

    int time() {
        return clock.timeOf(number);
    }

    /**
     * Makes the thread's steps so far, but not its later steps, happen-before any later acquire of
     * {@code other}.
     */
    void release(Clock other) {
        other.merge(clock);
        clock.tick(number);
    }

    void acquire(Clock other) {
        clock.merge(other);
    }

    /**
     * Acquires every clock that the thread may have acquired unseen, so that no false race is
     * reported. The order may come from a call that has not ended, an interrupt, a static
     * initialiser, or a concurrent collection that the JDK reads for the thread.
     */
    void catchUp() {
        acquireFromOpenCalls();
        acquire(MAYBE_KNOWN_TO_ALL);
    }

    void acquireFromOpenCalls() {
        for (Call call : calls) {
            call.acquire(this);
        }
    }

    /** Returns null if the thread is in no call. */
    Call innermostCall() {
        return calls.isEmpty() ? null : calls.get(calls.size() - 1);
    }

    /** Ends the calls from index {@code first} on, because an exception was thrown out of them. */
    void abandonCallsFrom(int first) {
        while (calls.size() > first) {
            calls.remove(calls.size() - 1).end(this, Call.THROWN);
        }
    }

    /**
     * Returns {@code true} if the thread has ended, or waits for another thread. A sleep does not
     * count.
     */
    boolean isWaiting() {
        return switch (thread.getState()) {
            case WAITING, TERMINATED -> true;
            case TIMED_WAITING -> !calls.isEmpty();
            default -> false;
        };
    }
}

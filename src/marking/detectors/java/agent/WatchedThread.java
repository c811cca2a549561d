package watcher;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Our record of one of the program's threads. */
final class WatchedThread {
    /** The code that started a thread. A stranger is one of the JDK's own threads, such as Swing's. */
    enum Starter {
        PROGRAM,
        POOL,
        SHUTDOWN,
        STRANGER
    }

    /** The steps that any thread may have learnt of in ways that we do not follow: see {@link #catchUp}. */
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
    /** The number of tasks that had been handed to pools when the thread last began one. */
    int submissionsSeen;

    WatchedThread(Thread thread, int number, Starter starter) {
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

    /** The thread's steps so far come before whoever acquires {@code other}. Its later steps do not. */
    void release(Clock other) {
        other.merge(clock);
        clock.tick(number);
    }

    void acquire(Clock other) {
        clock.merge(other);
    }

    /**
     * Gives the thread the benefit of the doubt. A call that has not ended may have ordered it already, and so may
     * an interrupt, a class's setup, or a concurrent collection that the JDK reads for it.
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

    /** Ends the calls from this index on, which an exception has left. */
    void abandonCallsFrom(int first) {
        while (calls.size() > first) {
            calls.remove(calls.size() - 1).end(this, Call.THROWN);
        }
    }

    /** Returns {@code true} if the thread has ended, or waits for another. A sleep does not count. */
    boolean isWaiting() {
        return switch (thread.getState()) {
            case WAITING, TERMINATED -> true;
            case TIMED_WAITING -> !calls.isEmpty();
            default -> false;
        };
    }
}

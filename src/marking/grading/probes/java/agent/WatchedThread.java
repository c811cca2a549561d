package watcher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What we know of one of the program's threads. */
final class WatchedThread {
    /** Who started it. A stranger is one of the JDK's own, such as a shutdown hook. */
    enum Starter {
        PROGRAM,
        POOL,
        STRANGER
    }

    /** What the program may have learnt in ways that we do not follow: see {@link #catchUp}. */
    static final Clock MAYBE_KNOWN_TO_ALL = new Clock();

    final Thread thread;
    final int number;
    final Starter starter;
    final Clock clock = new Clock();
    /** The calls that it has begun and not ended. It is inside them, or they threw an exception. */
    final List<Call> calls = new ArrayList<>();
    /** The array that it last read from each field, by the field's name. */
    final Map<String, Object> arrays = new HashMap<>();

    boolean isJoined;
    /** How many static initialisers it is inside. */
    int classSetups;
    /** Whether it should let the other threads run before its next access to an array. */
    boolean owesAPause;
    /** How many tasks had been handed to pools when it last began one. */
    int submissionsSeen;

    WatchedThread(Thread thread, int number, Starter starter) {
        this.thread = thread;
        this.number = number;
        this.starter = starter;
        clock.tick(number);
    }

    /** All that it has done so far comes before whoever acquires {@code other}. What it does next does not. */
    void release(Clock other) {
        other.merge(clock);
        clock.tick(number);
    }

    void acquire(Clock other) {
        clock.merge(other);
    }

    /**
     * Gives it the benefit of the doubt. A call that has not ended may have ordered it already, and so may
     * an interrupt, a class's setup, or a concurrent collection that it passed to the JDK.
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
}

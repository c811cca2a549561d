package watcher;

/** One call that we watch, such as a call on a lock, a pool or a collection. */
abstract class Call {
    /** The result of a call that threw an exception. */
    static final Object THROWN = new Object();

    final Object object;
    final Site site;
    final String name;

    Call(Object object, Site site) {
        this.object = object;
        this.site = site;
        this.name = site.name;
    }

    /** Runs just before the call. Most calls release the thread's clock here. */
    abstract void begin(ThreadRecord thread);

    /**
     * Acquires the clocks that this call synchronises with. This may run before the call ends, and
     * more than once.
     */
    void acquire(ThreadRecord thread) {}

    /** Runs when a method of the program returns inside the call, as the lambda of {@code compute} does. */
    void endCallback(ThreadRecord thread) {}

    /** Runs just after the call. {@code result} is null unless it is an object, a boolean or {@link #THROWN}. */
    void end(ThreadRecord thread, Object result) {
        acquire(thread);
    }

    /** Returns {@code true} if the call waits for a signal from another thread. A lock and a join do not count. */
    boolean waitsForASignal() {
        return false;
    }

    /** Returns the phrase that follows "waits" in the report, for a thread that is stuck in this call. */
    String reason() {
        return "in " + name + "()";
    }
}

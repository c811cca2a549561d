package watcher;

/** One call on something that synchronises, such as a lock or a pool. */
abstract class Call {
    final Object object;
    final String name;

    Call(Object object, String name) {
        this.object = object;
        this.name = name;
    }

    /** Just before the call: passes on what the thread has done. */
    abstract void release(WatchedThread thread);

    /** Learns what the call tells the thread. This may be done early, and more than once. */
    abstract void acquire(WatchedThread thread);

    /** Just after the call has returned. {@code result} is null unless it is an object. */
    void end(WatchedThread thread, Object result) {
        acquire(thread);
    }

    /** What a thread that is stuck in this call waits for. It follows "waits". */
    String reason() {
        return "in " + name + "()";
    }
}

package watcher;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;

/**
 * A piece of work that may run beside other work: a thread that the program started, a pool's task,
 * or {@code main}.
 *
 * <p>A job is open from its start until its last step happens-before a step of its parent, the job
 * that started it. A join, a future or a latch can all give that order. We count open jobs because a
 * count of the threads that are alive at one moment would depend on the scheduler.
 */
final class Job {
    /**
     * A stretch is this many accesses with no start or join between them. A stretch counts as real
     * work, and not as bookkeeping.
     */
    private static final int ACCESSES_IN_A_STRETCH = 20;

    /** A point in the run, with the stretches of work that {@code main} and the job's parent had done by then. */
    record Moment(long number, int stretchesOfMain, int stretchesOfParent) {}

    private static long moments;

    /** Null for {@code main}. */
    final Job parent;
    /** Null unless the job is a task. */
    final Pool pool;

    final Moment start;
    /** Null while the job is open. */
    private Moment end;

    private final Set<Job> openChildren = new LinkedHashSet<>();
    /** Null until a thread takes the job. */
    private ThreadRecord worker;
    /** The worker's own time at the job's latest step. */
    private int lastStep;

    private int accesses;
    private int stretches;

    /** Becomes {@code true} when the job first runs the program's code. */
    boolean hasBegun;

    boolean owesAPause;

    Job(Job parent, Pool pool) {
        this.parent = parent;
        this.pool = pool;
        start = parent == null ? null : now();
    }

    private Moment now() {
        return new Moment(moments++, Jobs.MAIN.stretches, parent.stretches);
    }

    /** Returns the moment at which the job was closed, or the present moment if it is still open. */
    Moment end() {
        return end == null ? now() : end;
    }

    Job startChild(ThreadRecord thread, Pool childsPool) {
        noteStep(thread);
        closeFinishedChildren();
        endStretch();
        Job child = new Job(this, childsPool);
        openChildren.add(child);
        return child;
    }

    void noteStep(ThreadRecord thread) {
        worker = thread;
        lastStep = thread.time();
        // The job was closed too soon. Its signal meant only that it was ready, or that one round was
        // done.
        if (end != null) {
            end = null;
            parent.openChildren.add(this);
        }
    }

    void noteAccess(ThreadRecord thread) {
        noteStep(thread);
        if (++accesses > ACCESSES_IN_A_STRETCH) {
            closeFinishedChildren();
            stretches++;
            endStretch();
        }
    }

    /** Returns {@code true} for a thread that has ended without running any of the program's code. */
    boolean wasAnEmptyThread() {
        return pool == null && !hasBegun && worker.thread.getState() == Thread.State.TERMINATED;
    }

    void endStretch() {
        accesses = 0;
    }

    private void closeFinishedChildren() {
        Queue<Job> toCheck = new ArrayDeque<>(openChildren);
        while (!toCheck.isEmpty()) {
            Job child = toCheck.remove();
            if (child.worker != null && child.lastStep <= worker.clock.timeOf(child.worker.number)) {
                child.end = child.now();
                child.parent.openChildren.remove(child);
                toCheck.addAll(child.openChildren);
            }
        }
    }

    /**
     * Returns {@code true} if this job has no open sibling, but its parent is running and may start a
     * sibling.
     */
    boolean mayGetCompany() {
        if (parent == null || parent.openChildren.size() > 1 || parent.stretches > start.stretchesOfParent()) {
            return false;
        }
        return parent.worker != worker && parent.worker.job == parent && !parent.worker.isWaiting();
    }
}

package watcher;

import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ForkJoinTask;

/** Follows each task from the thread that submits it to the thread that runs it. */
final class Tasks {
    /** A task that a thread is running. The fields hold the thread's state from before the task began. */
    record Running(Job outerJob, int outerCalls) {}

    /** The jobs that have not begun, by task. One {@code Runnable} may be submitted many times. */
    private static final Map<Object, Queue<Job>> QUEUED = new IdentityHashMap<>();

    private static int submissions;

    private Tasks() {}

    static void submit(ThreadRecord thread, Object task, Pool pool, int width) {
        Clocks.release(thread, task);
        submissions++;
        pool.width = Math.max(pool.width, width);
        pool.queued++;
        QUEUED.computeIfAbsent(task, it -> new ArrayDeque<>(1)).add(Jobs.start(thread, pool));
    }

    static void begin(ThreadRecord thread, Object task) {
        Clocks.acquire(thread, task);
        thread.tasks.push(new Running(thread.job, thread.calls.size()));
        // A thread that runs a parallel stream also waits for the stream's other tasks.
        Threads.noteWait(thread);
        Job job = takeJob(task);
        if (job == null) {
            return;
        }
        thread.job = job;
        job.noteStep(thread);
        job.pool.queued--;
        job.pool.hire(thread.thread);
        // A single-thread executor runs its tasks in order, even if it must replace its thread.
        if (job.pool.width == 1 && !(task instanceof ForkJoinTask)) {
            job.pool.orderWorkersBefore(thread);
        }
        job.owesAPause = thread.submissionsSeen != submissions;
        thread.submissionsSeen = submissions;
    }

    /**
     * Removes and returns the task's next job. Returns null for a task that is run directly, as by
     * {@code invoke}.
     */
    private static Job takeJob(Object task) {
        Queue<Job> jobs = QUEUED.get(task);
        if (jobs == null) {
            return null;
        }
        if (jobs.size() == 1) {
            QUEUED.remove(task);
        }
        return jobs.remove();
    }

    static void end(ThreadRecord thread) {
        Running task = thread.tasks.pop();
        thread.abandonCallsFrom(task.outerCalls());
        thread.job = task.outerJob();
    }
}

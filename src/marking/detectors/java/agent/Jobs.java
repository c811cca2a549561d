package watcher;

import java.util.ArrayList;
import java.util.List;

/** Keeps the {@link Job}s of the run, and decides whether their count can be trusted. */
final class Jobs {
    /** The most jobs to count. Later jobs would only repeat the same pattern. */
    private static final int MOST = 20_000;
    /** A run that was stopped early can still be judged serial if it has started this many jobs. */
    private static final int ENOUGH_TO_JUDGE = 4;

    static final Job MAIN = new Job(null, null);
    private static final List<Job> STARTED = new ArrayList<>();

    /** Becomes {@code true} if the program's code runs on a thread of the JDK's, outside any task that we saw. */
    private static boolean hasCodeOutsideJobs;

    private Jobs() {}

    static boolean haveStarted() {
        return !STARTED.isEmpty();
    }

    /**
     * Starts a job as a child of {@code starter}'s job. {@code pool} is null if the job is a new
     * thread.
     */
    static Job start(ThreadRecord starter, Pool pool) {
        if (STARTED.size() == MOST) {
            return new Job(null, pool);
        }
        Job job = starter.job.startChild(starter, pool);
        STARTED.add(job);
        return job;
    }

    /** Notes that the thread's job has reached the program's own code. */
    static void begin(ThreadRecord thread) {
        Job job = thread.job;
        job.hasBegun = true;
        if (job.pool != null) {
            job.pool.hasRunTheProgram = true;
        } else if (thread.starter == ThreadRecord.Starter.POOL) {
            hasCodeOutsideJobs = true;
        } else if (thread.starter == ThreadRecord.Starter.STRANGER) {
            hasCodeOutsideJobs = true;
            Report.doubt("its code runs on the JDK's thread " + thread.thread.getName());
        }
    }

    /** {@code mayStartMore} is {@code true} if the run was stopped early, and its code can start threads. */
    static void report(boolean mayStartMore) {
        List<Job> jobs = new ArrayList<>(STARTED);
        jobs.removeIf(job -> job.wasAnEmptyThread() || (job.pool != null && !job.pool.hasRunTheProgram));
        Overlap overlap = new Overlap(jobs);
        if (Report.isBlind()) {
            Report.line("uncounted", "a part of it could not be watched");
        } else if (overlap.isSerial() && hasCodeOutsideJobs) {
            Report.line("uncounted", "its code runs on the JDK's own threads");
        } else if (overlap.isSerial() && mayStartMore && jobs.size() < ENOUGH_TO_JUDGE) {
            Report.line("uncounted", "the watched run was stopped before its end");
        } else {
            // A cached pool could give each task a thread, but it reuses threads, so the real number is
            // a limit.
            int threadsThatExisted = Math.max(2, Threads.ALL.size() - 1);
            Report.line("threads", Math.min(overlap.most(), threadsThatExisted), overlap.hasMainWorked());
        }
    }
}

package watcher;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Replays the starts and ends of the {@link Job}s, to find the most jobs that could have been at work
 * at once.
 */
final class Overlap {
    private final Set<Job> open = new HashSet<>();
    /** The number of children that each job is only waiting for. A job that waits is not at work. */
    private final Map<Job, Integer> awaited = new HashMap<>();
    /** The number of jobs at work in each pool. The program's own threads are under null. */
    private final Map<Pool, Integer> atWork = new HashMap<>();

    private int most;
    private boolean hasMainWorked;

    Overlap(List<Job> jobs) {
        Map<Long, Runnable> events = new TreeMap<>();
        for (Job job : jobs) {
            Job.Moment end = job.end();
            hasMainWorked |= end.stretchesOfMain() > job.start.stretchesOfMain();
            boolean isAwaited = end.stretchesOfParent() == job.start.stretchesOfParent();
            events.put(job.start.number(), () -> start(job, isAwaited));
            events.put(end.number(), () -> end(job, isAwaited));
        }
        events.values().forEach(Runnable::run);
    }

    /** Returns the most jobs that were at work at once, not counting {@code main}. */
    int most() {
        return most;
    }

    /** Returns {@code true} if {@code main} did more than wait while another job was open. */
    boolean hasMainWorked() {
        return hasMainWorked;
    }

    boolean isSerial() {
        return most == 0 || (most == 1 && !hasMainWorked);
    }

    private void start(Job job, boolean isAwaited) {
        change(job, () -> open.add(job));
        if (isAwaited) {
            change(job.parent, () -> awaited.merge(job.parent, 1, Integer::sum));
        }
        most = Math.max(most, total());
    }

    private void end(Job job, boolean isAwaited) {
        change(job, () -> open.remove(job));
        if (isAwaited) {
            change(job.parent, () -> awaited.merge(job.parent, -1, Integer::sum));
        }
    }

    /** Makes a change to one job's state, and keeps {@link #atWork} up to date. */
    private void change(Job job, Runnable change) {
        int before = isAtWork(job) ? 1 : 0;
        change.run();
        int after = isAtWork(job) ? 1 : 0;
        atWork.merge(job.pool, after - before, Integer::sum);
        atWork.remove(job.pool, 0);
    }

    private boolean isAtWork(Job job) {
        return open.contains(job) && awaited.getOrDefault(job, 0) == 0;
    }

    private int total() {
        int total = 0;
        for (Map.Entry<Pool, Integer> entry : atWork.entrySet()) {
            Pool pool = entry.getKey();
            total += pool == null ? entry.getValue() : Math.min(entry.getValue(), pool.width);
        }
        return total;
    }
}

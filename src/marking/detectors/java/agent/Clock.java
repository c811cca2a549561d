package watcher;

import java.util.Arrays;

/**
 * A vector clock. For each thread, the clock holds that thread's latest time that happens-before the
 * clock's owner.
 */
final class Clock {
    private int[] times = new int[0];

    int timeOf(int thread) {
        return thread < times.length ? times[thread] : 0;
    }

    void tick(int thread) {
        makeRoomFor(thread + 1);
        times[thread]++;
    }

    /** Makes everything that happens-before {@code other} also happen-before this clock. */
    void merge(Clock other) {
        makeRoomFor(other.times.length);
        for (int thread = 0; thread < other.times.length; thread++) {
            times[thread] = Math.max(times[thread], other.times[thread]);
        }
    }

    private void makeRoomFor(int threads) {
        if (times.length < threads) {
            times = Arrays.copyOf(times, threads);
        }
    }
}

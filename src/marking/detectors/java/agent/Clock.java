package watcher;

import java.util.Arrays;

/** A vector clock. For each thread, it holds the latest of that thread's times that is known to come before. */
final class Clock {
    private int[] times = new int[0];

    int timeOf(int thread) {
        return thread < times.length ? times[thread] : 0;
    }

    void tick(int thread) {
        makeRoomFor(thread + 1);
        times[thread]++;
    }

    /** From now on, all that came before the other comes before this too. */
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

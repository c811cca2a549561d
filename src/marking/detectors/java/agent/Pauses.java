package watcher;

/**
 * Short sleeps, which let the other threads catch up. The scheduler may delay any thread at any time,
 * so a pause cannot break a right program.
 */
final class Pauses {
    private static final long MILLISECONDS = 5;
    /** After this moment there are no more pauses, so that they cannot make a run long. */
    private static final long LAST_MOMENT = System.nanoTime() + 1_500_000_000L;

    private static final int LONGEST_HOLD_IN_MILLISECONDS = 100;
    /** The time that is left for all calls of {@link #holdForCompany} together. */
    private static int holdingMillisecondsLeft = 600;

    private Pauses() {}

    static void pause() {
        if (System.nanoTime() - LAST_MOMENT < 0) {
            sleep(MILLISECONDS);
        }
    }

    /**
     * Delays a job at its start while a second job may still be started beside it. Otherwise one
     * quick thread might finish each job before the next job began, and the jobs would neither race
     * nor overlap.
     */
    static void holdForCompany(Job job) {
        for (int held = 0; held < LONGEST_HOLD_IN_MILLISECONDS && mustHold(job); held++) {
            sleep(1);
        }
        if (job.owesAPause) {
            pause();
        }
    }

    private static boolean mustHold(Job job) {
        synchronized (Hooks.LOCK) {
            boolean isAlone = job.mayGetCompany() || (job.pool != null && job.pool.lacksASecondWorker());
            return isAlone && holdingMillisecondsLeft-- > 0;
        }
    }

    private static void sleep(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException meantForTheProgram) {
            Thread.currentThread().interrupt();
        }
    }
}

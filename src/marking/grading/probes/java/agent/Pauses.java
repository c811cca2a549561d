package watcher;

/** Short sleeps, which let the other threads catch up. Any thread may be held up at any time, so they are fair. */
final class Pauses {
    private static final long MILLISECONDS = 5;
    /** So that they cannot make a run long. */
    private static final long LAST_MOMENT = System.nanoTime() + 1_500_000_000L;

    private Pauses() {}

    static void pause() {
        if (System.nanoTime() - LAST_MOMENT > 0) {
            return;
        }
        try {
            Thread.sleep(MILLISECONDS);
        } catch (InterruptedException meantForTheProgram) {
            Thread.currentThread().interrupt();
        }
    }
}

public class SwallowedInterrupt {
    public static void main(String[] args) throws InterruptedException {
        Thread ticker = new Thread(() -> {
            while (!Thread.currentThread().isInterrupted()) {
                try {
                    Thread.sleep(100);
                } catch (InterruptedException e) {
                    // The exception has cleared the flag that the loop tests.
                }
            }
        });
        ticker.start();
        ticker.interrupt();
        ticker.join();
    }
}

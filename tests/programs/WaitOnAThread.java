public class WaitOnAThread extends Thread {
    private boolean isDone;

    @Override
    public void run() {
        synchronized (this) {
            isDone = true;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        WaitOnAThread worker = new WaitOnAThread();
        worker.start();
        synchronized (worker) {
            // No one calls notify, but Java does when the thread ends.
            while (!worker.isDone) worker.wait();
        }
        worker.join();
        System.out.println("alive: " + worker.isAlive());
    }
}

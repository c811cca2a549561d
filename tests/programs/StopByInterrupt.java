import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

public class StopByInterrupt {
    public static void main(String[] args) throws InterruptedException {
        BlockingQueue<String> jobs = new LinkedBlockingQueue<>();
        Thread worker = new Thread() {
            @Override
            public void run() {
                try {
                    while (!isInterrupted()) System.out.println(getName() + " does " + jobs.take());
                } catch (InterruptedException e) {
                    System.out.println("interrupted: " + isInterrupted());
                }
            }
        };
        worker.start();
        jobs.put("one");
        worker.interrupt();
        worker.join();
    }
}

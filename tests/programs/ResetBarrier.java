import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;

public class ResetBarrier {
    public static void main(String[] args) throws InterruptedException {
        CyclicBarrier barrier = new CyclicBarrier(2);
        Thread lonely = new Thread(() -> {
            try {
                barrier.await();
            } catch (BrokenBarrierException e) {
                System.out.println("broken");
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
        });
        lonely.start();
        while (barrier.getNumberWaiting() == 0) Thread.yield();
        barrier.reset();
        lonely.join();
        System.out.println(barrier.isBroken());
    }
}

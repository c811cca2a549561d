import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;

public class Rounds {
    private final int[] parts = new int[2];
    private int total;
    private final CyclicBarrier barrier = new CyclicBarrier(2, this::addUp);

    private void addUp() {
        for (int part : parts) total += part;
        System.out.println("total " + total);
    }

    private void work(int id) {
        try {
            for (int round = 1; round <= 2; round++) {
                parts[id] = round * (id + 1);
                barrier.await();
            }
        } catch (InterruptedException | BrokenBarrierException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) {
        Rounds rounds = new Rounds();
        new Thread(() -> rounds.work(0)).start();
        new Thread(() -> rounds.work(1)).start();
    }
}

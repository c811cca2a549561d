import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;

/** Four long-lived workers and a barrier. Usage: java Rows BOARD GENERATIONS */
public class Rows {
    static final int WORKERS = 4;
    static final CyclicBarrier barrier = new CyclicBarrier(WORKERS);

    static void work(int worker, int generations) {
        char[][] grid = Cells.grid;
        int first = worker * grid.length / WORKERS;
        int end = (worker + 1) * grid.length / WORKERS;
        try {
            for (int generation = 0; generation < generations; generation++) {
                for (int row = first; row < end; row++) {
                    for (int column = 0; column < grid[0].length; column++) {
                        Cells.compute(row, column);
                    }
                }
                barrier.await();
                for (int row = first; row < end; row++) {
                    System.arraycopy(Cells.next[row], 0, grid[row], 0, grid[row].length);
                }
                barrier.await(); // copied
            }
        } catch (InterruptedException | BrokenBarrierException cause) {
            throw new IllegalStateException(cause);
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Cells.grid = Cells.read(args[0]);
        Cells.next = Cells.read(args[0]);
        Thread[] threads = new Thread[WORKERS];
        for (int number = 0; number < WORKERS; number++) {
            int worker = number;
            threads[worker] = new Thread(() -> work(worker, Integer.parseInt(args[1])));
            threads[worker].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        for (char[] row : Cells.grid) {
            System.out.println(row);
        }
    }
}

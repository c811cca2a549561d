import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;

public class PoolSum {
    static class Square implements Callable<Long> {
        private final int n;

        Square(int n) { this.n = n; }

        @Override
        public Long call() {
            return (long) n * n;
        }
    }

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        List<Future<Long>> futures = new ArrayList<>();
        for (int n = 99_999; n <= 100_001; n++) futures.add(pool.submit(new Square(n)));
        Future<Integer> failing = pool.submit(() -> 1 / (futures.size() - 3));
        long sum = 0;
        for (Future<Long> future : futures) sum += future.get();
        try {
            failing.get();
        } catch (ExecutionException e) {
            System.out.println(e.getMessage() + " " + (e.getCause() instanceof ArithmeticException));
        }
        pool.shutdown();
        System.out.println(sum + " " + pool.awaitTermination(1, TimeUnit.SECONDS));
    }
}

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;

/** Life in the ways to wait for a pool's tasks. Usage: java Pools DESIGN BOARD GENERATIONS */
public class Pools {
    static final int BANDS = 4;

    static void band(int band) {
        int rows = Cells.grid.length;
        for (int row = band * rows / BANDS; row < (band + 1) * rows / BANDS; row++) {
            for (int column = 0; column < Cells.grid[row].length; column++) {
                Cells.compute(row, column);
            }
        }
    }

    static void oneGeneration(String design, List<Runnable> tasks, ExecutorService pool) throws Exception {
        switch (design) {
            case "termination" -> {
                tasks.forEach(pool::submit);
                pool.shutdown();
                pool.awaitTermination(1, TimeUnit.MINUTES);
            }
            case "completable" -> {
                List<CompletableFuture<Void>> futures = tasks.stream().map(CompletableFuture::runAsync).toList();
                futures.forEach(CompletableFuture::join);
            }
            case "stages" -> {
                List<CompletableFuture<Void>> futures = new ArrayList<>();
                for (Runnable task : tasks) {
                    CompletableFuture<Void> done = new CompletableFuture<>();
                    CompletableFuture.runAsync(task, pool).thenRunAsync(() -> done.complete(null));
                    futures.add(CompletableFuture.anyOf(done, new CompletableFuture<>()).thenRun(task));
                }
                CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0])).join();
            }
            case "forked" -> {
                List<ForkJoinTask<?>> forked = new ArrayList<>();
                for (Runnable task : tasks) forked.add(ForkJoinTask.adapt(task).fork());
                forked.forEach(ForkJoinTask::join);
            }
            default -> {
                CompletionService<Boolean> service = new ExecutorCompletionService<>(pool);
                for (Runnable task : tasks) service.submit(task, true);
                for (int taken = 0; taken < BANDS; taken++) service.take();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Cells.grid = Cells.read(args[1]);
        Cells.next = Cells.read(args[1]);
        List<Runnable> tasks = List.of(() -> band(0), () -> band(1), () -> band(2), () -> band(3));
        for (int generation = 0; generation < Integer.parseInt(args[2]); generation++) {
            ExecutorService pool = Executors.newFixedThreadPool(BANDS);
            oneGeneration(args[0], tasks, pool);
            pool.shutdownNow();
            char[][] old = Cells.grid;
            Cells.grid = Cells.next;
            Cells.next = old;
        }
        for (char[] row : Cells.grid) {
            System.out.println(row);
        }
    }
}

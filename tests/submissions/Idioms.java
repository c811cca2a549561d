import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Life in each of Java's ways to synchronise. Usage: java Idioms DESIGN BOARD GENERATIONS */
public class Idioms {
    static final int BANDS = 4;
    static char[][] grid;
    static char[][] next;
    static int generations;

    interface Work {
        void run(int band) throws Exception;
    }

    /** It is set up by whichever worker comes first. */
    static class Letters {
        static char[] byLife = {'O', 'X'};
    }

    static void row(int row) {
        for (int column = 0; column < grid[row].length; column++) {
            int count = 0;
            for (int r = Math.max(0, row - 1); r <= Math.min(grid.length - 1, row + 1); r++) {
                for (int c = Math.max(0, column - 1); c <= Math.min(grid[r].length - 1, column + 1); c++) {
                    count += grid[r][c] == 'X' ? 1 : 0;
                }
            }
            next[row][column] = Letters.byLife[count == 3 || (count == 4 && grid[row][column] == 'X') ? 1 : 0];
        }
    }

    static void band(int band) {
        for (int row = band * grid.length / BANDS; row < (band + 1) * grid.length / BANDS; row++) {
            row(row);
        }
    }

    static void swap() {
        char[][] old = grid;
        grid = next;
        next = old;
    }

    static List<Thread> startAll(Work work) {
        List<Thread> threads = new ArrayList<>();
        for (int band = 0; band < BANDS; band++) {
            int own = band;
            threads.add(new Thread(() -> {
                try {
                    work.run(own);
                } catch (Exception cause) {
                    throw new IllegalStateException(cause);
                }
            }));
        }
        threads.forEach(Thread::start);
        return threads;
    }

    static void joinAll(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** Long-lived workers, for which {@code meet} is a barrier. */
    static void withBarrier(Work meet) throws InterruptedException {
        joinAll(startAll(band -> {
            for (int generation = 0; generation < generations; generation++) {
                band(band);
                meet.run(band);
                if (band == 0) {
                    swap();
                }
                meet.run(band); // swapped
            }
        }));
    }

    static int arrived;
    static int round;

    static synchronized void meetInMonitor() throws InterruptedException {
        int mine = round;
        if (++arrived == BANDS) {
            arrived = 0;
            round++;
            Idioms.class.notifyAll();
        }
        while (round == mine) {
            Idioms.class.wait();
        }
    }

    static final ReentrantLock lock = new ReentrantLock();
    static final Condition opened = lock.newCondition();

    static void meetOnCondition() throws InterruptedException {
        lock.lock();
        try {
            int mine = round;
            if (++arrived == BANDS) {
                arrived = 0;
                round++;
                opened.signalAll();
            }
            while (round == mine) {
                opened.await();
            }
        } finally {
            lock.unlock();
        }
    }

    static class Worker extends Thread {
        final int band;
        volatile boolean isDone;

        Worker(int band) {
            this.band = band;
        }

        @Override
        public void run() {
            band(band);
            isDone = true;
        }
    }

    static class Rows extends RecursiveAction {
        private static final long serialVersionUID = 1;
        final int first;
        final int end;

        Rows(int first, int end) {
            this.first = first;
            this.end = end;
        }

        @Override
        protected void compute() {
            if (end - first == 1) {
                row(first);
                return;
            }
            Rows upper = new Rows(first, (first + end) / 2);
            upper.fork();
            new Rows((first + end) / 2, end).compute();
            upper.join();
        }
    }

    static long total;
    static double share;

    static synchronized void countAndThrow() {
        total++;
        share += 0.25;
        throw new IllegalStateException();
    }

    static void withPool(ExecutorService pool, String design) throws Exception {
        List<Future<?>> futures = new ArrayList<>();
        List<Callable<Object>> tasks = new ArrayList<>();
        for (int band = 0; band < BANDS; band++) {
            int own = band;
            switch (design) {
                case "futures" -> futures.add(pool.submit(() -> band(own)));
                case "failing-tasks" -> futures.add(pool.submit(() -> { band(own); countAndThrow(); }));
                case "invoke-all" -> tasks.add(Executors.callable(() -> band(own)));
                case "completable" -> futures.add(CompletableFuture.runAsync(() -> band(own)).thenRunAsync(() -> band(own), pool));
                case "own-executor" -> futures.add(CompletableFuture.runAsync(() -> band(own), task -> new Thread(task).start()));
                default -> pool.execute(() -> band(own));
            }
        }
        if (!tasks.isEmpty()) pool.invokeAll(tasks);
        for (Future<?> future : futures) {
            try {
                future.get();
            } catch (ExecutionException meant) {
                assert design.equals("failing-tasks");
            }
        }
    }

    static void oneGeneration(String design) throws Exception {
        switch (design) {
            case "join" -> joinAll(startAll(Idioms::band));
            case "latch" -> {
                CountDownLatch done = new CountDownLatch(BANDS);
                startAll(band -> { band(band); done.countDown(); });
                done.await();
            }
            case "semaphore" -> {
                Semaphore done = new Semaphore(0);
                startAll(band -> { band(band); done.release(); });
                done.acquire(BANDS);
            }
            case "atomic" -> {
                AtomicInteger done = new AtomicInteger();
                startAll(band -> { band(band); done.incrementAndGet(); });
                while (done.get() < BANDS) Thread.yield();
            }
            case "queue" -> {
                BlockingQueue<Integer> done = new ArrayBlockingQueue<>(BANDS);
                startAll(band -> { band(band); done.put(band); });
                for (int band = 0; band < BANDS; band++) done.take();
            }
            case "copied-collection" -> {
                Queue<Integer> done = new ConcurrentLinkedQueue<>();
                startAll(band -> { band(band); done.add(band); });
                while (new ArrayList<>(done).size() < BANDS) Thread.yield();
            }
            case "synchronized-list" -> {
                List<Integer> done = Collections.synchronizedList(new ArrayList<>());
                startAll(band -> { band(band); done.add(band); });
                while (done.size() < BANDS) Thread.yield();
            }
            case "volatile" -> {
                Worker[] workers = {new Worker(0), new Worker(1), new Worker(2), new Worker(3)};
                for (Worker worker : workers) worker.start();
                for (Worker worker : workers) while (!worker.isDone) Thread.yield();
            }
            case "stream" -> IntStream.range(0, grid.length).parallel().forEach(row -> row(row));
            case "reduce" -> IntStream.range(0, grid.length).parallel().mapToObj(row -> { row(row); return new int[] {1}; })
                    .reduce((one, other) -> { one[0] += other[0]; return one; });
            case "fork-join" -> ForkJoinPool.commonPool().invoke(new Rows(0, grid.length));
            default -> {
                ExecutorService pool = design.equals("cached") ? Executors.newCachedThreadPool()
                        : Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
                withPool(pool, design);
                pool.shutdown();
                if (design.equals("termination") || design.equals("cached")) pool.awaitTermination(1, TimeUnit.MINUTES);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        grid = Files.readAllLines(Path.of(args[1])).stream().map(String::toCharArray).toArray(char[][]::new);
        next = new char[grid.length][grid[0].length];
        generations = Integer.parseInt(args[2]);
        Phaser phaser = new Phaser(BANDS);
        CyclicBarrier swapping = new CyclicBarrier(BANDS, Idioms::swap);
        switch (args[0]) {
            case "monitor" -> withBarrier(band -> meetInMonitor());
            case "condition" -> withBarrier(band -> meetOnCondition());
            case "phaser" -> withBarrier(band -> phaser.arriveAndAwaitAdvance());
            case "barrier-action" -> joinAll(startAll(band -> {
                for (int generation = 0; generation < generations; generation++) { band(band); swapping.await(); }
            }));
            default -> {
                for (int generation = 0; generation < generations; generation++) {
                    oneGeneration(args[0]);
                    swap();
                }
            }
        }
        for (char[] row : grid) {
            System.out.println(row);
        }
    }
}

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A thread for each row, and tallies that the threads share. Usage: java Sharing DESIGN BOARD GENERATIONS */
public class Sharing {
    static final Map<Integer, int[]> concurrent = new ConcurrentHashMap<>();
    static final Map<Integer, int[]> wrapped = Collections.synchronizedMap(new HashMap<>());
    static final AtomicReference<int[]> latest = new AtomicReference<>(new int[1]);

    static final Map<Integer, Integer> byRow = new HashMap<>();
    static final StringBuilder log = new StringBuilder();
    static final Lock lock = new ReentrantReadWriteLock().writeLock();

    interface Signal {
        static Runnable of(CountDownLatch latch) {
            return latch::countDown;
        }
    }

    static int[] oneMore(int[] tally) {
        return new int[] {tally == null ? 1 : tally[0] + 1};
    }

    /** Each tally is written inside a lambda, and only the call around the lambda publishes it. */
    static void tallyInLambdas(int row) {
        concurrent.compute(0, (key, tally) -> oneMore(tally));
        wrapped.merge(0, new int[1], (tally, unused) -> oneMore(tally));
        latest.updateAndGet(Sharing::oneMore);
    }

    /** The map has every row as a key already, so {@code put} does not change its structure. */
    static void tallyInPlainCollections(int row) {
        byRow.put(row, byRow.getOrDefault(row, 0) + 1);
        lock.lock();
        log.append(row);
        lock.unlock();
    }

    static void oneGeneration(String design) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(Cells.grid.length);
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < Cells.grid.length; number++) {
            int row = number;
            threads.add(new Thread(() -> {
                for (int column = 0; column < Cells.grid[row].length; column++) {
                    Cells.compute(row, column);
                }
                if (design.equals("lambdas")) tallyInLambdas(row);
                if (design.equals("plain")) tallyInPlainCollections(row);
                Signal.of(done).run();
            }));
        }
        threads.forEach(Thread::start);
        done.await();
    }

    static void print() {
        for (char[] row : Cells.grid) {
            System.out.println(row);
        }
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(Sharing::print));
        Cells.grid = Cells.read(args[1]);
        Cells.next = Cells.read(args[1]);
        for (int row = 0; row < Cells.grid.length; row++) byRow.put(row, 0);
        for (int generation = 0; generation < Integer.parseInt(args[2]); generation++) {
            oneGeneration(args[0]);
            char[][] old = Cells.grid;
            Cells.grid = Cells.next;
            Cells.next = old;
        }
    }
}

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** Small programs with no board. The argument names the one to run. */
public class Bank {
    static final Object LEFT = new Object();
    static final Object RIGHT = new Object();
    static int balance;
    static boolean isOpen;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "right" -> both(Bank::depositUnderLock, Bank::depositUnderLock);
            case "race" -> both(Bank::deposit, Bank::deposit);
            case "flag" -> flag();
            case "cycle" -> cycle();
            case "cycle-beside-a-clock" -> both(Bank::cycle, Bank::tick);
            case "no-notify" -> both(Bank::waitForEver, () -> {});
            case "for-ever" -> both(Bank::tick, Bank::flood);
            case "polite-locks" -> politeLocks();
            case "asleep" -> both(() -> sleep(60_000), () -> {});
            case "throws" -> both(Bank::overdraw, () -> {});
            case "unseen" -> pool(false);
            case "seen" -> pool(true);
            case "child" -> new ProcessBuilder("sleep", "1.5").start().waitFor();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    static void both(Runnable one, Runnable other) {
        List<Thread> threads = List.of(new Thread(one), new Thread(other));
        threads.forEach(Thread::start);
        threads.forEach(thread -> quietly(() -> {
            thread.join();
            return null;
        }));
    }

    static void quietly(Callable<?> action) {
        try {
            action.call();
        } catch (Exception problem) {
            System.out.println("failed: " + problem);
        }
    }

    static void sleep(long milliseconds) {
        quietly(() -> new CountDownLatch(1).await(milliseconds, TimeUnit.MILLISECONDS));
    }

    static void deposit() {
        balance += 1;
    }

    static void depositUnderLock() {
        synchronized (LEFT) {
            deposit();
        }
    }

    static void overdraw() {
        throw new IllegalStateException("overdrawn");
    }

    static void flag() {
        new Thread(() -> {
            while (!isOpen) {
                Thread.onSpinWait();
            }
        }).start();
        isOpen = true;
    }

    static void cycle() {
        CountDownLatch bothHoldOne = new CountDownLatch(2);
        both(() -> take(LEFT, RIGHT, bothHoldOne), () -> take(RIGHT, LEFT, bothHoldOne));
    }

    static void take(Object first, Object second, CountDownLatch bothHoldOne) {
        synchronized (first) {
            bothHoldOne.countDown();
            quietly(() -> bothHoldOne.await(1, TimeUnit.HOURS));
            synchronized (second) {
                deposit();
            }
        }
    }

    static void waitForEver() {
        synchronized (LEFT) {
            quietly(() -> {
                LEFT.wait();
                return null;
            });
        }
    }

    static void tick() {
        while (true) {
            sleep(50);
        }
    }

    static void flood() {
        String line = "x".repeat(100_000);
        while (true) {
            System.out.println(line);
            sleep(1);
        }
    }

    /** Each thread holds one lock and waits for the other, but gives up after a while. */
    static void politeLocks() {
        ReentrantLock left = new ReentrantLock();
        ReentrantLock right = new ReentrantLock();
        both(() -> tryForEver(left, right), () -> tryForEver(right, left));
    }

    static void tryForEver(ReentrantLock own, ReentrantLock other) {
        own.lock();
        while (true) {
            quietly(() -> other.tryLock(300, TimeUnit.MILLISECONDS));
        }
    }

    static void pool(boolean asksForResult) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        var results = pool.invokeAll(List.of(Executors.callable(Bank::overdraw)));
        if (asksForResult) {
            quietly(results.get(0)::get);
        }
        pool.shutdown();
    }
}

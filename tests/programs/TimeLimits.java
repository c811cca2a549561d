import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class TimeLimits {
    public static void main(String[] args) throws Exception {
        CountDownLatch never = new CountDownLatch(1);
        System.out.println(never.await(1, MILLISECONDS));
        System.out.println(new Semaphore(0).tryAcquire(1, MILLISECONDS));
        BlockingQueue<Character> full = new ArrayBlockingQueue<>(1);
        System.out.println(full.offer('x', 1, MILLISECONDS) + " " + full.offer('y', 1, MILLISECONDS));
        Lock lock = new ReentrantLock();
        lock.lock();
        System.out.println(lock.newCondition().await(1, MILLISECONDS));
        synchronized (never) {
            never.wait(1);
        }
        Thread waiter = new Thread(() -> {
            try {
                System.out.println(never.await(1, TimeUnit.HOURS));
            } catch (InterruptedException e) {
                e.printStackTrace();
            }
        });
        waiter.start();
        waiter.join(1);
        System.out.println(waiter.isAlive());
        never.countDown();
        try {
            new CyclicBarrier(2).await(1, MILLISECONDS);
        } catch (TimeoutException e) {
            System.out.println(e);
        }
    }
}

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

public class PoliteLocks {
    static void takeBoth(Lock first, Lock second, String name) {
        try {
            retry:
            while (true) {
                if (!first.tryLock(5, TimeUnit.MILLISECONDS)) continue retry;
                try {
                    if (!second.tryLock()) continue;
                    System.out.println(name);
                    second.unlock();
                    break retry;
                } finally {
                    first.unlock();
                }
            }
        } catch (InterruptedException e) {
            throw new RuntimeException(e);
        }
    }

    public static void main(String[] args) {
        Lock a = new ReentrantLock(), b = new ReentrantLock();
        new Thread(() -> takeBoth(a, b, "left")).start();
        takeBoth(b, a, "right");
    }
}

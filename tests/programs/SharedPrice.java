import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

public class SharedPrice {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private int euros = 1, cents = 10;

    String read() {
        lock.readLock().lock();
        try {
            return String.format("%d.%02d", euros, cents);
        } finally {
            lock.readLock().unlock();
        }
    }

    void write(int euros, int cents) {
        lock.writeLock().lock();
        try {
            this.euros = euros;
            this.cents = cents;
        } finally {
            lock.writeLock().unlock();
        }
    }

    public static void main(String[] args) {
        SharedPrice price = new SharedPrice();
        new Thread(() -> price.write(2, 5)).start();
        new Thread(price::read).start();
        System.out.println(price.read());
    }
}

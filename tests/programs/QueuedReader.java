import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

public class QueuedReader {
    static final ReadWriteLock LOCK = new ReentrantReadWriteLock();

    static void write() {
        LOCK.writeLock().lock();
        LOCK.writeLock().unlock();
    }

    static void tryToRead() {
        try {
            Thread.sleep(50);
            boolean canRead = LOCK.readLock().tryLock(10, TimeUnit.MILLISECONDS);
            System.out.println(canRead);
            if (canRead) LOCK.readLock().unlock();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        LOCK.readLock().lock();
        new Thread(QueuedReader::write).start();
        Thread reader = new Thread(QueuedReader::tryToRead);
        reader.start();
        reader.join();
        LOCK.readLock().unlock();
    }
}

import java.util.concurrent.locks.ReentrantReadWriteLock;

public class UpgradeLock {
    static final ReentrantReadWriteLock LOCK = new ReentrantReadWriteLock();
    static String cached;

    public static void main(String[] args) {
        LOCK.readLock().lock();
        if (cached == null) {
            LOCK.writeLock().lock();
            cached = "value";
            LOCK.writeLock().unlock();
        }
        LOCK.readLock().unlock();
    }
}

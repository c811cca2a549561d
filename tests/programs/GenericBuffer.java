import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

interface Channel<T> {
    void put(T item) throws InterruptedException;

    T take() throws InterruptedException;
}

class RingChannel<T> implements Channel<T> {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition notFull = lock.newCondition();
    private final Condition notEmpty = lock.newCondition();
    private final T[] items;
    private int head, tail, count;

    @SuppressWarnings("unchecked")
    RingChannel(int capacity) {
        items = (T[]) new Object[capacity];
    }

    @Override
    public void put(T item) throws InterruptedException {
        lock.lock();
        try {
            while (count == items.length) notFull.await();
            items[tail] = item;
            tail = (tail + 1) % items.length;
            count++;
            notEmpty.signal();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public T take() throws InterruptedException {
        lock.lock();
        try {
            while (count == 0) notEmpty.await();
            T item = items[head];
            head = (head + 1) % items.length;
            count--;
            notFull.signal();
            return item;
        } finally {
            lock.unlock();
        }
    }
}

public class GenericBuffer {
    public static void main(String[] args) throws InterruptedException {
        Channel<String> channel = new RingChannel<>(2);
        for (char letter = 'a'; letter <= 'b'; letter++) {
            final char own = letter;
            new Thread(() -> {
                try {
                    for (int n = 1; n <= 2; n++) channel.put("" + own + n);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }).start();
        }
        StringBuilder all = new StringBuilder();
        for (int n = 0; n < 4; n++) all.append(channel.take()).append(' ');
        System.out.println(all.toString().trim());
    }
}

// spurious: 0
// Producers and consumers share a ring of two slots, under one lock with two conditions.

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

class Buffer {
  static final int PAIRS = 3;
  static final int ITEMS = 3;
  static final int SLOTS = 2;
  static final ReentrantLock lock = new ReentrantLock();
  static final Condition notFull = lock.newCondition();
  static final Condition notEmpty = lock.newCondition();
  static final int[] ring = new int[SLOTS];
  static int head;
  static int count;

  static void produce(int item) {
    for (int n = 0; n < ITEMS; n++) {
      lock.lock();
      while (count == SLOTS) notFull.awaitUninterruptibly();
      ring[(head + count) % SLOTS] = item;
      count++;
      notEmpty.signalAll();
      lock.unlock();
    }
  }

  static void consume() {
    for (int n = 0; n < ITEMS; n++) {
      lock.lock();
      while (count == 0) notEmpty.awaitUninterruptibly();
      assert ring[head] != 0;
      ring[head] = 0;
      head = (head + 1) % SLOTS;
      count--;
      notFull.signalAll();
      lock.unlock();
    }
  }

  public static void main(String[] args) {
    for (int i = 1; i <= PAIRS; i++) {
      int item = i;
      new Thread(() -> produce(item)).start();
      new Thread(() -> consume()).start();
    }
  }
}

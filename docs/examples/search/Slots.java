// Producers and consumers share a ring of two slots, with three semaphores.

import java.util.concurrent.Semaphore;

class Slots {
  static final int PAIRS = 4;
  static final int ITEMS = 2;
  static final int SLOTS = 2;
  static final Semaphore mutex = new Semaphore(1);
  static final Semaphore empty = new Semaphore(SLOTS);
  static final Semaphore full = new Semaphore(0);
  static final int[] ring = new int[SLOTS];
  static int head;
  static int tail;

  static void produce(int item) {
    for (int n = 0; n < ITEMS; n++) {
      empty.acquireUninterruptibly();
      mutex.acquireUninterruptibly();
      ring[tail] = item;
      tail = (tail + 1) % SLOTS;
      mutex.release();
      full.release();
    }
  }

  static void consume() {
    for (int n = 0; n < ITEMS; n++) {
      full.acquireUninterruptibly();
      mutex.acquireUninterruptibly();
      assert ring[head] != 0;
      ring[head] = 0;
      head = (head + 1) % SLOTS;
      mutex.release();
      empty.release();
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

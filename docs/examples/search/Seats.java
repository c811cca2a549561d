// Seven philosophers, of whom six may sit down.

import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;

class Seats {
  static final int DINERS = 7;
  static final ReentrantLock[] forks = new ReentrantLock[DINERS];
  static final Semaphore seats = new Semaphore(DINERS - 1);

  static void dine(int seat) {
    ReentrantLock left = forks[seat];
    ReentrantLock right = forks[(seat + 1) % DINERS];
    seats.acquireUninterruptibly();
    left.lock();
    right.lock();
    right.unlock();
    left.unlock();
    seats.release();
  }

  public static void main(String[] args) {
    for (int i = 0; i < DINERS; i++) forks[i] = new ReentrantLock();
    for (int i = 0; i < DINERS; i++) {
      int seat = i;
      new Thread(() -> dine(seat)).start();
    }
  }
}

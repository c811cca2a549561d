// question: Can five philosophers starve together?
//+ // fix: Only four may sit down at once.

import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

class Philosophers {
  static final int N = 5;
  static Lock[] forks = new Lock[N];
  //+ static Semaphore seats = new Semaphore(N - 1);

  static void dine(Lock left, Lock right) {
    //+ seats.acquireUninterruptibly();
    left.lock();
    right.lock();
    right.unlock();
    left.unlock();
    //+ seats.release();
  }

  public static void main(String[] args) {
    for (int i = 0; i < N; i++) forks[i] = new ReentrantLock();
    for (int i = 0; i < N; i++) {
      Lock left = forks[i], right = forks[(i + 1) % N];
      new Thread(() -> dine(left, right), "diner-" + i).start();
    }
  }
}

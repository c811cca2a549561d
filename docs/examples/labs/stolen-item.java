// question: Is the item still there when await returns?
// spurious: 0
//+ // fix: A consumer tests its condition again.

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

class StolenItem {
  static ReentrantLock lock = new ReentrantLock();
  static Condition notEmpty = lock.newCondition();
  static int items;

  static void consume() {
    lock.lock();
    try {
      if (items == 0) notEmpty.awaitUninterruptibly(); //-
      //+ while (items == 0) notEmpty.awaitUninterruptibly();
      assert items > 0;
      items--;
    } finally {
      lock.unlock();
    }
  }

  public static void main(String[] args) {
    new Thread(StolenItem::consume, "consumer-1").start();
    new Thread(StolenItem::consume, "consumer-2").start();
    for (int n = 0; n < 2; n++) {
      lock.lock();
      items++;
      notEmpty.signal();
      lock.unlock();
    }
  }
}

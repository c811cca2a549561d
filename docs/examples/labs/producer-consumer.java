// question: Which semaphore comes first?
//+ // fix: The producer waits for room before it takes the mutex.

import java.util.concurrent.Semaphore;

class ProducerConsumer {
  static Semaphore mutex = new Semaphore(1);
  static Semaphore room = new Semaphore(2);
  static Semaphore items = new Semaphore(0);
  static int[] buffer = new int[2];
  static int in, out;

  static void produce() {
    for (int item = 1; item <= 3; item++) {
      //+ room.acquireUninterruptibly();
      mutex.acquireUninterruptibly();
      room.acquireUninterruptibly(); //-
      buffer[in++ % 2] = item;
      mutex.release();
      items.release();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    new Thread(ProducerConsumer::produce, "producer").start();
    for (int n = 0; n < 3; n++) {
      items.acquire();
      mutex.acquire();
      System.out.println(buffer[out++ % 2]);
      mutex.release();
      room.release();
    }
  }
}

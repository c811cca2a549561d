// question: How many stop signs do two consumers need?
//+ // fix: Each consumer gets its own.

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

class Pipeline {
  static final int STOP = -1;
  static BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);

  static void consume() {
    try {
      for (int item = queue.take(); item != STOP; item = queue.take()) {
        System.out.println(item);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    new Thread(Pipeline::consume, "consumer-1").start();
    new Thread(Pipeline::consume, "consumer-2").start();
    queue.put(1);
    queue.put(2);
    queue.put(STOP);
    //+ queue.put(STOP);
  }
}

// question: Who locks the room for the readers?
//+ // fix: The first reader takes the room before it lets another reader count itself.

import java.util.concurrent.Semaphore;

class ReadersWriters {
  static Semaphore mutex = new Semaphore(1);
  static Semaphore room = new Semaphore(1);
  static int readers, left, right;

  static void read() {
    mutex.acquireUninterruptibly();
    boolean isFirst = ++readers == 1;
    mutex.release(); //-
    if (isFirst) room.acquireUninterruptibly();
    //+ mutex.release();
    assert left == right;
    mutex.acquireUninterruptibly();
    if (--readers == 0) room.release();
    mutex.release();
  }

  public static void main(String[] args) throws InterruptedException {
    new Thread(ReadersWriters::read, "reader-1").start();
    new Thread(ReadersWriters::read, "reader-2").start();
    room.acquire();
    left = 1;
    right = 1;
    room.release();
  }
}

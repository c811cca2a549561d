// Readers and writers on two semaphores. The first reader in shuts the writers out.

import java.util.concurrent.Semaphore;

class Readers {
  static final int READERS = 4;
  static final int WRITERS = 2;
  static final int ROUNDS = 2;
  static final Semaphore mutex = new Semaphore(1);
  static final Semaphore room = new Semaphore(1);
  static int readers;
  static int writer;

  static void read(int me) {
    for (int n = 0; n < ROUNDS; n++) {
      mutex.acquireUninterruptibly();
      readers++;
      if (readers == 1) room.acquireUninterruptibly();
      mutex.release();
      assert writer == 0 : me;
      mutex.acquireUninterruptibly();
      readers--;
      if (readers == 0) room.release();
      mutex.release();
    }
  }

  static void write(int me) {
    for (int n = 0; n < ROUNDS; n++) {
      room.acquireUninterruptibly();
      writer = me;
      assert writer == me;
      writer = 0;
      room.release();
    }
  }

  public static void main(String[] args) {
    for (int i = 1; i <= READERS; i++) {
      int me = i;
      new Thread(() -> read(me)).start();
    }
    for (int i = 1; i <= WRITERS; i++) {
      int me = i;
      new Thread(() -> write(me)).start();
    }
  }
}

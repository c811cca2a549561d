// spurious: 0
// A barrier that can be used again, on one monitor. No thread may get a round ahead of another.

class Barrier {
  static final int THREADS = 9;
  static final int ROUNDS = 3;
  static final int[] rounds = new int[THREADS];
  static int arrived;
  static int cycle;

  static synchronized void await(int me) throws InterruptedException {
    rounds[me]++;
    arrived++;
    if (arrived == THREADS) {
      arrived = 0;
      cycle++;
      Barrier.class.notifyAll();
    } else {
      int mine = cycle;
      while (cycle == mine) Barrier.class.wait();
    }
    assert rounds[(me + 1) % THREADS] >= rounds[me];
  }

  static void work(int me) {
    try {
      for (int n = 0; n < ROUNDS; n++) await(me);
    } catch (InterruptedException e) {
      return;
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < THREADS; i++) {
      int me = i;
      new Thread(() -> work(me)).start();
    }
  }
}

// question: Does the order of Peterson's two writes matter?
//+ // fix: A thread raises its flag first, and only then gives the turn away.

import java.util.concurrent.atomic.AtomicInteger;

class Peterson {
  static volatile boolean wants0, wants1;
  static volatile int turn;
  static AtomicInteger inside = new AtomicInteger();

  static void first() {
    turn = 1; //-
    wants0 = true;
    //+ turn = 1;
    while (wants1 && turn == 1) { }
    criticalSection();
    wants0 = false;
  }

  static void second() {
    turn = 0; //-
    wants1 = true;
    //+ turn = 0;
    while (wants0 && turn == 0) { }
    criticalSection();
    wants1 = false;
  }

  static void criticalSection() {
    assert inside.incrementAndGet() == 1;
    inside.decrementAndGet();
  }

  public static void main(String[] args) {
    new Thread(Peterson::first, "first").start();
    new Thread(Peterson::second, "second").start();
  }
}

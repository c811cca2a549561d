// question: Does the order of Peterson's two writes matter?
//+ // fix: A thread raises its flag first, and only then gives the turn away.

volatile boolean wants0, wants1;
volatile int turn;
AtomicInteger inside = new AtomicInteger();

void main() {
  start(() -> first());
  start(() -> second());
}

void first() {
  turn = 1; //-
  wants0 = true;
  //+ turn = 1;
  while (wants1 && turn == 1) { }
  criticalSection();
  wants0 = false;
}

void second() {
  turn = 0; //-
  wants1 = true;
  //+ turn = 0;
  while (wants0 && turn == 0) { }
  criticalSection();
  wants1 = false;
}

void criticalSection() {
  assert inside.incrementAndGet() == 1;
  inside.decrementAndGet();
}

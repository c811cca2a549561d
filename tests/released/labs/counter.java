// question: Two threads each add 1 five times. What is the least that they can print?
//+ // fix: Each addition is a critical section.

int count;
CountDownLatch done = new CountDownLatch(2);

void main() {
  start(() -> addFive());
  start(() -> addFive());
  done.await();
  print(count);
}

void addFive() {
  for (int n = 0; n < 5; n++) {
    count++; //-
    //+ synchronized (this) { count++; }
  }
  done.countDown();
}

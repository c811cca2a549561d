// question: Two threads each add 1 five times. What is the least that they can print?
//+ // fix: Each addition is a critical section.

class Counter {
  static int count;

  static void addFive() {
    for (int n = 0; n < 5; n++) {
      count++; //-
      //+ synchronized (Counter.class) { count++; }
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread one = new Thread(Counter::addFive);
    Thread other = new Thread(Counter::addFive);
    one.start();
    other.start();
    one.join();
    other.join();
    System.out.println(count);
  }
}

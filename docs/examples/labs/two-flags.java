// question: Are two flags enough for mutual exclusion?
//+ // fix: The second thread lowers its flag while it waits.

class TwoFlags {
  static volatile boolean wants0, wants1;
  static int visits;

  static void first() {
    wants0 = true;
    while (wants1) { }
    visits++;
    wants0 = false;
  }

  static void second() {
    wants1 = true;
    while (wants0) {
      //+ wants1 = false;
      //+ while (wants0) { }
      //+ wants1 = true;
    }
    visits++;
    wants1 = false;
  }

  public static void main(String[] args) throws InterruptedException {
    Thread first = new Thread(TwoFlags::first, "first");
    first.start();
    second();
    first.join();
    assert visits == 2;
  }
}

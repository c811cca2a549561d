// question: Is it safe to look before taking the lock?
//+ // fix: The field is volatile, so whoever sees the array also sees what is in it.

class DoubleChecked {
  static int[] table; //-
  //+ static volatile int[] table;

  static void use() {
    if (table == null) {
      synchronized (DoubleChecked.class) {
        if (table == null) table = new int[] {42};
      }
    }
    assert table[0] == 42;
  }

  public static void main(String[] args) {
    new Thread(DoubleChecked::use).start();
    use();
  }
}

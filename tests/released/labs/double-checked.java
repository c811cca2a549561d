// question: Is it safe to look before taking the lock?
//+ // fix: The field is volatile, so whoever sees the array also sees what is in it.

int[] table; //-
//+ volatile int[] table;

void main() {
  start(() -> use());
  use();
}

void use() {
  if (table == null) {
    synchronized (this) {
      if (table == null) table = new int[] {42};
    }
  }
  assert table[0] == 42;
}

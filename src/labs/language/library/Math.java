public final class Math {
  public static int min(int a, int b) { return a < b ? a : b; }
  public static long min(long a, long b) { return a < b ? a : b; }
  public static int max(int a, int b) { return a > b ? a : b; }
  public static long max(long a, long b) { return a > b ? a : b; }
  public static int abs(int number) { return number < 0 ? -number : number; }
  public static long abs(long number) { return number < 0 ? -number : number; }
  public static int floorDiv(int a, int b) { return (int) floorDiv((long) a, b); }
  public static long floorDiv(long a, long b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }
  public static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
  public static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
  public static long floorMod(long a, long b) { return a - floorDiv(a, b) * b; }
  public static int addExact(int a, int b) { return toIntExact((long) a + b); }
  public static int subtractExact(int a, int b) { return toIntExact((long) a - b); }
  public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }

  public static int toIntExact(long number) {
    if (number != (int) number) throw new ArithmeticException("integer overflow");
    return (int) number;
  }

  // In the time of a sleep, the compiler calls `randomForSleep` in place of `random`, and so on.
  public static long randomForSleep() { return 1; }
  public static long roundForSleep(long number) { return number; }
}

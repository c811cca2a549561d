// The machine itself boxes and unboxes, so `(int) this` is the number in an Integer.

public final class Integer implements Comparable<Integer> {
  public static final int MIN_VALUE = -2147483648;
  public static final int MAX_VALUE = 2147483647;

  private final int value;

  public Integer(int value) { this.value = value; }

  public static Integer valueOf(int number) { return number; }
  public static int compare(int a, int b) { return Long.compare(a, b); }
  public static int min(int a, int b) { return Math.min(a, b); }
  public static int max(int a, int b) { return Math.max(a, b); }
  public static int sum(int a, int b) { return a + b; }
  public static String toString(int number) { return "" + number; }

  public static int parseInt(String text) {
    long number = Long.parseLong(text);
    if (number != (int) number) throw Long.notANumber(text);
    return (int) number;
  }

  public int intValue() { return this; }
  public long longValue() { return this; }
  public int compareTo(Integer other) { return compare(this, other); }
  public boolean equals(Object other) { return other instanceof Integer && (int) other == intValue(); }
  public String toString() { return "" + intValue(); }
}

public final class Long implements Comparable<Long> {
  public static final long MIN_VALUE = -9223372036854775808L;
  public static final long MAX_VALUE = 9223372036854775807L;

  private final long value;

  public Long(long value) { this.value = value; }

  public static Long valueOf(long number) { return number; }
  public static int compare(long a, long b) { return a < b ? -1 : a == b ? 0 : 1; }
  public static String toString(long number) { return "" + number; }

  public static long parseLong(String text) {
    if (text == null) throw new NumberFormatException("Cannot parse null string");
    int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    if (text.length() == first) throw notANumber(text);
    if (text.length() > 18) unsupported("parsing a number of over 18 characters");
    long number = 0;
    for (int i = first; i < text.length(); i++) {
      char digit = text.charAt(i);
      if (digit < '0' || digit > '9') throw notANumber(text);
      number = 10 * number + digit - '0';
    }
    return text.startsWith("-") ? -number : number;
  }

  static NumberFormatException notANumber(String text) {
    return new NumberFormatException("For input string: \"" + text + "\"");
  }

  public int intValue() { return (int) longValue(); }
  public long longValue() { return this; }
  public int compareTo(Long other) { return compare(this, other); }
  public boolean equals(Object other) { return other instanceof Long && (long) other == longValue(); }
  public String toString() { return "" + longValue(); }
}

public final class Character implements Comparable<Character> {
  private final char value;

  public Character(char value) { this.value = value; }

  public static Character valueOf(char letter) { return letter; }
  public static String toString(char letter) { return "" + letter; }

  public char charValue() { return this; }
  public int compareTo(Character other) { return this - other; }
  public boolean equals(Object other) { return other instanceof Character && (char) other == charValue(); }
  public String toString() { return "" + charValue(); }
}

public final class Boolean {
  public static final Boolean TRUE = true;
  public static final Boolean FALSE = false;

  public static Boolean valueOf(boolean isTrue) { return isTrue; }

  public boolean booleanValue() { return this; }
  public String toString() { return "" + booleanValue(); }
}

public final class Void {}

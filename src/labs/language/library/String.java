public final class String implements Comparable<String> {
  public static String valueOf(Object value) {
    return value == null ? "null" : value.toString();
  }

  public static String valueOf(char[] letters) { return copyValueOf(letters); }

  public static String copyValueOf(char[] letters) {
    String text = "";
    for (char letter : letters) text += letter;
    return text;
  }

  public static String format(String format, Object... values) {
    Object[] plain = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      boolean isBoxed = value instanceof Integer || value instanceof Long
          || value instanceof Character || value instanceof Boolean;
      plain[i] = value == null || isBoxed ? value : value.toString();
    }
    return formatValues(format, plain);
  }

  public static String join(String separator, Iterable<String> parts) {
    String text = null;
    for (String part : parts) text = text == null ? "" + part : text + separator + part;
    return text == null ? "" : text;
  }

  public native int length();

  public boolean isEmpty() { return length() == 0; }
  public String toString() { return this; }
  public String concat(String more) { return more.isEmpty() ? this : this + more; }
  public boolean equals(Object other) { return other instanceof String && compareTo((String) other) == 0; }
  public boolean contains(String part) { return indexOf(part) >= 0; }
  public boolean startsWith(String part) { return hasAt(0, part); }
  public boolean endsWith(String part) { return hasAt(length() - part.length(), part); }
  public int indexOf(int letter) { return indexOf("" + (char) letter); }
  public String substring(int begin) { return substring(begin, length()); }

  public char charAt(int index) {
    if (index < 0 || index >= length()) {
      throw new StringIndexOutOfBoundsException("String index out of range: " + index);
    }
    return unitAt(this, index);
  }

  public int compareTo(String other) {
    for (int i = 0; i < length() && i < other.length(); i++) {
      if (unitAt(this, i) != unitAt(other, i)) return unitAt(this, i) - unitAt(other, i);
    }
    return length() - other.length();
  }

  private boolean hasAt(int index, String part) {
    if (index < 0 || index + part.length() > length()) return false;
    for (int i = 0; i < part.length(); i++) {
      if (unitAt(this, index + i) != unitAt(part, i)) return false;
    }
    return true;
  }

  public int indexOf(String part) {
    for (int index = 0; index <= length(); index++) {
      if (hasAt(index, part)) return index;
    }
    return -1;
  }

  public String substring(int begin, int end) {
    if (begin < 0 || begin > end || end > length()) {
      throw new StringIndexOutOfBoundsException("begin " + begin + ", end " + end + ", length " + length());
    }
    if (end - begin == length()) return this;
    String part = "";
    for (int i = begin; i < end; i++) part += unitAt(this, i);
    return part;
  }

  public String trim() {
    int begin = 0;
    int end = length();
    while (begin < end && unitAt(this, begin) <= ' ') begin++;
    while (begin < end && unitAt(this, end - 1) <= ' ') end--;
    return substring(begin, end);
  }

  public String repeat(int count) {
    if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
    String text = "";
    for (int i = 0; i < count; i++) text += this;
    return count == 1 ? this : text;
  }

  public String toUpperCase() { return shifted('a', 'z', 'A' - 'a'); }
  public String toLowerCase() { return shifted('A', 'Z', 'a' - 'A'); }

  private String shifted(char first, char last, int distance) {
    String text = "";
    for (char letter : toCharArray()) {
      if (letter > 127) unsupported("changing the case of a letter outside ASCII");
      text += letter >= first && letter <= last ? (char) (letter + distance) : letter;
    }
    return text.equals(this) ? this : text;
  }

  public char[] toCharArray() {
    char[] letters = new char[length()];
    for (int i = 0; i < letters.length; i++) letters[i] = unitAt(this, i);
    return letters;
  }
}

@Shown("{text}")
public final class StringBuilder {
  private String text = "";

  public StringBuilder() {}
  public StringBuilder(int capacity) {}
  public StringBuilder(String first) { text = first.toString(); }

  public StringBuilder append(char[] letters) { return append(String.valueOf(letters)); }

  public StringBuilder append(Object value) {
    String more = String.valueOf(value);
    writes(this);
    text += more;
    return this;
  }

  public StringBuilder insert(int index, Object value) {
    String more = String.valueOf(value);
    writes(this);
    text = text.substring(0, index) + more + text.substring(index);
    return this;
  }

  public StringBuilder deleteCharAt(int index) {
    writes(this);
    text = text.substring(0, index) + text.substring(index + 1);
    return this;
  }

  public void setLength(int length) {
    writes(this);
    text = length <= text.length() ? text.substring(0, length) : text + "\0".repeat(length - text.length());
  }

  public StringBuilder reverse() {
    writes(this);
    String reversed = "";
    for (char letter : text.toCharArray()) reversed = letter + reversed;
    text = reversed;
    return this;
  }

  public int length() {
    reads(this);
    return text.length();
  }

  public char charAt(int index) {
    reads(this);
    return text.charAt(index);
  }

  public String toString() {
    reads(this);
    return "" + text;
  }
}

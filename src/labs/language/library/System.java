public final class System {
  public static final PrintStream out = new PrintStream(true);
  public static final PrintStream err = new PrintStream(false);

  public static String lineSeparator() { return "\n"; }

  public static void exit(int code) {
    step(null);
    tell(null, "calls System.exit({it})", code);
    endAllThreads(code);
  }
}

public final class PrintStream {
  /** False for standard error, which is no part of a lab's output. The Rust code reads it by its position, so keep it first. */
  private final boolean isOutput;

  PrintStream(boolean isOutput) { this.isOutput = isOutput; }

  private void write(String text, boolean endsLine) {
    if (usesOutputMonitor()) {
      synchronized (this) {
        if (isOutput) printText(text, endsLine);
      }
    } else if (isOutput) {
      printText(text, endsLine);
    }
  }

  public void print(Object value) { write(String.valueOf(value), false); }
  public void print(char[] letters) { write(String.valueOf(letters), false); }
  public void println() { write("", true); }
  public void println(Object value) { write(String.valueOf(value), true); }
  public void println(char[] letters) { write(String.valueOf(letters), true); }

  public void printf(String format, Object... values) {
    if (usesOutputMonitor()) {
      // Unlike println, printf holds the monitor while it calls each value's toString.
      synchronized (this) {
        String text = String.format(format, values);
        if (isOutput) printText(text, false);
      }
    } else {
      write(String.format(format, values), false);
    }
  }

  public void format(String format, Object... values) { printf(format, values); }
  public void flush() {}
}

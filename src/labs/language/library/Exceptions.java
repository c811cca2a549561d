public class Throwable {
  // The machine reads and writes these three fields, in this order.
  private final String message;
  private Throwable cause;
  private final int line = lineOfCaller();

  public Throwable() { this(null, null); }
  public Throwable(String message) { this(message, null); }
  public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }

  public Throwable(String message, Throwable cause) {
    this.message = message;
    this.cause = cause;
  }

  public String getMessage() { return message; }
  public String getLocalizedMessage() { return getMessage(); }
  public Throwable getCause() { return cause; }

  /** Standard error is no part of a lab's output. */
  public void printStackTrace() {}

  public String toString() {
    String text = getLocalizedMessage();
    return getClass().getName() + (text == null ? "" : ": " + text);
  }
}

public class Error extends Throwable {
  public Error() {}
  public Error(String message) { super(message); }
  public Error(Throwable cause) { super(cause); }
  public Error(String message, Throwable cause) { super(message, cause); }
}

public class Exception extends Throwable {
  public Exception() {}
  public Exception(String message) { super(message); }
  public Exception(Throwable cause) { super(cause); }
  public Exception(String message, Throwable cause) { super(message, cause); }
}

public class RuntimeException extends Exception {
  public RuntimeException() {}
  public RuntimeException(String message) { super(message); }
  public RuntimeException(Throwable cause) { super(cause); }
  public RuntimeException(String message, Throwable cause) { super(message, cause); }
}

public class IllegalArgumentException extends RuntimeException {
  public IllegalArgumentException() {}
  public IllegalArgumentException(String message) { super(message); }
  public IllegalArgumentException(Throwable cause) { super(cause); }
  public IllegalArgumentException(String message, Throwable cause) { super(message, cause); }
}

public class IllegalStateException extends RuntimeException {
  public IllegalStateException() {}
  public IllegalStateException(String message) { super(message); }
  public IllegalStateException(Throwable cause) { super(cause); }
  public IllegalStateException(String message, Throwable cause) { super(message, cause); }
}

public class AssertionError extends Error {
  public AssertionError() {}
  public AssertionError(String message, Throwable cause) { super(message, cause); }

  public AssertionError(Object detail) {
    super(String.valueOf(detail), detail instanceof Throwable ? (Throwable) detail : null);
  }
}

public class InterruptedException extends Exception {
  public InterruptedException() {}
  public InterruptedException(String message) { super(message); }
}

public class ArithmeticException extends RuntimeException {
  public ArithmeticException() {}
  public ArithmeticException(String message) { super(message); }
}

public class ArrayStoreException extends RuntimeException {
  public ArrayStoreException() {}
  public ArrayStoreException(String message) { super(message); }
}

public class ClassCastException extends RuntimeException {
  public ClassCastException() {}
  public ClassCastException(String message) { super(message); }
}

public class IllegalMonitorStateException extends RuntimeException {
  public IllegalMonitorStateException() {}
  public IllegalMonitorStateException(String message) { super(message); }
}

public class IndexOutOfBoundsException extends RuntimeException {
  public IndexOutOfBoundsException() {}
  public IndexOutOfBoundsException(String message) { super(message); }
}

public class NegativeArraySizeException extends RuntimeException {
  public NegativeArraySizeException() {}
  public NegativeArraySizeException(String message) { super(message); }
}

public class NullPointerException extends RuntimeException {
  public NullPointerException() {}
  public NullPointerException(String message) { super(message); }
}

public class UnsupportedOperationException extends RuntimeException {
  public UnsupportedOperationException() {}
  public UnsupportedOperationException(String message) { super(message); }
}

public class ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {
  public ArrayIndexOutOfBoundsException() {}
  public ArrayIndexOutOfBoundsException(String message) { super(message); }
}

public class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {
  public StringIndexOutOfBoundsException() {}
  public StringIndexOutOfBoundsException(String message) { super(message); }
}

public class IllegalThreadStateException extends IllegalArgumentException {
  public IllegalThreadStateException() {}
  public IllegalThreadStateException(String message) { super(message); }
}

public class NumberFormatException extends IllegalArgumentException {
  public NumberFormatException() {}
  public NumberFormatException(String message) { super(message); }
}

public class Object {
  public Object() {}

  public boolean equals(Object other) {
    return this == other;
  }

  /** Java prints a hash code after the @, which differs from run to run. */
  public String toString() {
    return getClass().getName() + "@hash";
  }

  public final native Class<?> getClass();

  public final void wait() {
    waitOn(this, FOR_EVER);
  }

  public final void wait(long milliseconds) {
    if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
    waitOn(this, milliseconds == 0 ? FOR_EVER : limit(milliseconds));
  }

  public final native void notify();

  public final native void notifyAll();
}

public final class Class<T> {
  public native String getName();

  public native String getSimpleName();

  public String toString() {
    return "class " + getName();
  }
}

@Shown("{name}")
abstract class Enum<E> implements Comparable<E> {
  private String name;
  private int ordinal;

  /** The compiler calls this before a constant's constructor. */
  final Enum named(String name, int ordinal) {
    this.name = name;
    this.ordinal = ordinal;
    return this;
  }

  public final String name() {
    return name;
  }

  public final int ordinal() {
    return ordinal;
  }

  public final int compareTo(E other) {
    return ordinal - ((Enum) other).ordinal;
  }

  public String toString() {
    return name;
  }
}

public interface Comparable<T> {
  public int compareTo(T other);
}

public interface Iterable<E> {
  public Iterator<E> iterator();

  public default void forEach(Consumer<? super E> action) {
    for (E item : this) action.accept(item);
  }
}

public interface Consumer<T> {
  public void accept(T value);
}

public interface Supplier<T> {
  public T get();
}

public interface Predicate<T> {
  public boolean test(T value);
}

public interface Function<T, R> {
  public R apply(T value);
}

public interface UnaryOperator<T> extends Function<T, T> {}

public interface BinaryOperator<T> {
  public T apply(T left, T right);
}

public interface IntUnaryOperator {
  public int applyAsInt(int value);
}

public interface IntBinaryOperator {
  public int applyAsInt(int left, int right);
}

public interface LongUnaryOperator {
  public long applyAsLong(long value);
}

public interface LongBinaryOperator {
  public long applyAsLong(long left, long right);
}

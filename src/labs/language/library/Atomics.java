@Shown("{value}")
public final class AtomicInteger {
  private volatile int value;

  public AtomicInteger() {}
  public AtomicInteger(int first) { value = first; }

  public int get() {
    step(this);
    tell(this, "gets {this}: {now}", null);
    return value;
  }

  public void set(int update) {
    step(this);
    value = update;
    tell(this, "sets {this} to {now}", null);
  }

  public int getAndSet(int update) {
    step(this);
    int old = value;
    value = update;
    tell(this, "sets {this} from {it} to {now}", old);
    return old;
  }

  public boolean compareAndSet(int expected, int update) {
    step(this);
    if (value != expected) {
      tell(this, "finds {this} is {now}, and not {it}", expected);
      return false;
    }
    value = update;
    tell(this, "sets {this} to {now}", null);
    return true;
  }

  public int addAndGet(int amount) {
    step(this);
    value += amount;
    tell(this, "sets {this} to {now}", null);
    return value;
  }

  public int getAndAdd(int amount) { return addAndGet(amount) - amount; }
  public int incrementAndGet() { return addAndGet(1); }
  public int decrementAndGet() { return addAndGet(-1); }
  public int getAndIncrement() { return getAndAdd(1); }
  public int getAndDecrement() { return getAndAdd(-1); }
  public int intValue() { return get(); }
  public long longValue() { return get(); }

  private int update(IntUnaryOperator change, boolean returnsOld) {
    while (true) {
      int old = get();
      int updated = change.applyAsInt(old);
      if (compareAndSet(old, updated)) return returnsOld ? old : updated;
    }
  }

  public int updateAndGet(IntUnaryOperator change) { return update(change, false); }
  public int getAndUpdate(IntUnaryOperator change) { return update(change, true); }

  public int accumulateAndGet(int more, IntBinaryOperator join) {
    return update(old -> join.applyAsInt(old, more), false);
  }

  public String toString() { return "" + get(); }
}

@Shown("{value}")
public final class AtomicLong {
  private volatile long value;

  public AtomicLong() {}
  public AtomicLong(long first) { value = first; }

  public long get() {
    step(this);
    tell(this, "gets {this}: {now}", null);
    return value;
  }

  public void set(long update) {
    step(this);
    value = update;
    tell(this, "sets {this} to {now}", null);
  }

  public long getAndSet(long update) {
    step(this);
    long old = value;
    value = update;
    tell(this, "sets {this} from {it} to {now}", old);
    return old;
  }

  public boolean compareAndSet(long expected, long update) {
    step(this);
    if (value != expected) {
      tell(this, "finds {this} is {now}, and not {it}", expected);
      return false;
    }
    value = update;
    tell(this, "sets {this} to {now}", null);
    return true;
  }

  public long addAndGet(long amount) {
    step(this);
    value += amount;
    tell(this, "sets {this} to {now}", null);
    return value;
  }

  public long getAndAdd(long amount) { return addAndGet(amount) - amount; }
  public long incrementAndGet() { return addAndGet(1); }
  public long decrementAndGet() { return addAndGet(-1); }
  public long getAndIncrement() { return getAndAdd(1); }
  public long getAndDecrement() { return getAndAdd(-1); }
  public int intValue() { return (int) get(); }
  public long longValue() { return get(); }

  private long update(LongUnaryOperator change, boolean returnsOld) {
    while (true) {
      long old = get();
      long updated = change.applyAsLong(old);
      if (compareAndSet(old, updated)) return returnsOld ? old : updated;
    }
  }

  public long updateAndGet(LongUnaryOperator change) { return update(change, false); }
  public long getAndUpdate(LongUnaryOperator change) { return update(change, true); }

  public long accumulateAndGet(long more, LongBinaryOperator join) {
    return update(old -> join.applyAsLong(old, more), false);
  }

  public String toString() { return "" + get(); }
}

@Shown("{value}")
public final class AtomicBoolean {
  private volatile boolean value;

  public AtomicBoolean() {}
  public AtomicBoolean(boolean first) { value = first; }

  public boolean get() {
    step(this);
    tell(this, "gets {this}: {now}", null);
    return value;
  }

  public void set(boolean update) {
    step(this);
    value = update;
    tell(this, "sets {this} to {now}", null);
  }

  public boolean getAndSet(boolean update) {
    step(this);
    boolean old = value;
    value = update;
    tell(this, "sets {this} from {it} to {now}", old);
    return old;
  }

  public boolean compareAndSet(boolean expected, boolean update) {
    step(this);
    if (value != expected) {
      tell(this, "finds {this} is {now}, and not {it}", expected);
      return false;
    }
    value = update;
    tell(this, "sets {this} to {now}", null);
    return true;
  }

  public String toString() { return "" + get(); }
}

@Shown("{value}")
public final class AtomicReference<V> {
  private volatile V value;

  public AtomicReference() {}
  public AtomicReference(V first) { value = first; }

  public V get() {
    step(this);
    tell(this, "gets {this}: {now}", null);
    return value;
  }

  public void set(V update) {
    step(this);
    value = update;
    tell(this, "sets {this} to {now}", null);
  }

  public V getAndSet(V update) {
    step(this);
    V old = value;
    value = update;
    tell(this, "sets {this} from {it} to {now}", old);
    return old;
  }

  public boolean compareAndSet(V expected, V update) {
    step(this);
    if (value != expected) {
      tell(this, "finds {this} is {now}, and not {it}", expected);
      return false;
    }
    value = update;
    tell(this, "sets {this} to {now}", null);
    return true;
  }

  private V update(UnaryOperator<V> change, boolean returnsOld) {
    while (true) {
      V old = get();
      V updated = change.apply(old);
      if (compareAndSet(old, updated)) return returnsOld ? old : updated;
    }
  }

  public V updateAndGet(UnaryOperator<V> change) { return update(change, false); }
  public V getAndUpdate(UnaryOperator<V> change) { return update(change, true); }

  public V accumulateAndGet(V more, BinaryOperator<V> join) {
    return update(old -> join.apply(old, more), false);
  }

  public String toString() { return "" + get(); }
}

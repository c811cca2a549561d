// A thread can be held up just before it joins a lock's queue. So a fair lock allows the same schedules as any other.

public interface Lock {
  public void lock();

  public void lockInterruptibly();

  public boolean tryLock();

  public boolean tryLock(long time, TimeUnit unit);

  public void unlock();

  public Condition newCondition();
}

@Shown("{holder}")
public final class ReentrantLock implements Lock {
  public ReentrantLock() {}
  public ReentrantLock(boolean isFair) {}

  public native void lock();

  public native void unlock();

  public void lockInterruptibly() { lockWithin(this, FOR_EVER); }
  public boolean tryLock() { return lockWithin(this, NO_WAIT); }
  public boolean tryLock(long time, TimeUnit unit) { return lockWithin(this, unit.asPatience(time)); }
  public int getHoldCount() { return holdCount(this); }
  public boolean isHeldByCurrentThread() { return holdCount(this) > 0; }

  public boolean isLocked() {
    step(this);
    return holdCount(this) > 0 || isHeldByOthers(this);
  }

  public Condition newCondition() {
    step(this);
    tell(this, "makes a condition of {this}", null);
    return new Condition(this);
  }
}

/** In Java this is an interface. */
@Shown("a Condition")
public final class Condition {
  /** The Rust code reads this field by its position, so keep it first. */
  private final ReentrantLock lock;

  Condition(ReentrantLock lock) { this.lock = lock; }

  public void await() { awaitOn(this, FOR_EVER); }
  public void awaitUninterruptibly() { awaitOn(this, UNINTERRUPTIBLY); }
  public boolean await(long time, TimeUnit unit) { return awaitOn(this, unit.asPatience(time)); }

  /** Time orders nothing, so either all the time is left, or none. */
  public long awaitNanos(long time) { return await(time, TimeUnit.NANOSECONDS) ? time : 0; }

  public native void signal();

  public native void signalAll();
}

public sealed interface ReadWriteLock {
  public Lock readLock();

  public Lock writeLock();
}

@Shown("a ReentrantReadWriteLock")
public final class ReentrantReadWriteLock implements ReadWriteLock {
  private final ReadLock readLock = new ReadLock();
  private final WriteLock writeLock = new WriteLock();

  public ReentrantReadWriteLock() {}
  public ReentrantReadWriteLock(boolean isFair) {}

  public ReadLock readLock() { return readLock; }
  public WriteLock writeLock() { return writeLock; }
  public int getReadHoldCount() { return holdCount(readLock); }
  public int getWriteHoldCount() { return holdCount(writeLock); }
  public boolean isWriteLockedByCurrentThread() { return holdCount(writeLock) > 0; }

  private boolean waitToRead(int patience) {
    // A thread that waits to write holds up a new reader, but not a thread that already has one of the locks.
    if (holdCount(readLock) > 0 || holdCount(writeLock) > 0) {
      return waitUntil(true, "", this, 0, patience);
    }
    return waitInStrictLine(!isHeldByOthers(writeLock), "waits for the read lock of {this}", this, 0, patience);
  }

  private boolean waitToWrite(int patience) {
    if (holdCount(writeLock) > 0) return waitUntil(true, "", this, 0, patience);
    if (holdCount(readLock) > 0) {
      return waitInLine(false, "waits for the write lock of {this}, which its own read lock keeps from it", this, 0, patience);
    }
    return waitInLine(!isHeldByOthers(writeLock) && !isHeldByOthers(readLock), "waits for the write lock of {this}", this, 0, patience);
  }

  @Shown("{holder}")
  abstract class Side implements Lock {
    private boolean take(int patience) {
      boolean hasIt = this == readLock ? waitToRead(patience) : waitToWrite(patience);
      if (hasIt) hold(this);
      tell(this, hasIt ? "takes {this}" : "cannot take {this}", null);
      return hasIt;
    }

    public void lock() { take(UNINTERRUPTIBLY); }
    public void lockInterruptibly() { take(FOR_EVER); }
    public boolean tryLock() { return take(NO_WAIT); }
    public boolean tryLock(long time, TimeUnit unit) { return take(unit.asPatience(time)); }

    public void unlock() {
      step(ReentrantReadWriteLock.this);
      giveUp(this);
      tell(this, "gives up {this}", null);
    }

    public Condition newCondition() {
      if (this == writeLock) unsupported("a Condition of a write lock");
      throw new UnsupportedOperationException();
    }
  }

  public final class ReadLock extends Side {}

  public final class WriteLock extends Side {}
}

@Shown("{permits} permit{s}")
public final class Semaphore {
  private volatile int permits;
  private final boolean isFair;

  public Semaphore(int permits) { this(permits, false); }

  public Semaphore(int permits, boolean isFair) {
    this.permits = permits;
    this.isFair = isFair;
  }

  private boolean take(int wanted, int patience) {
    if (wanted < 0) throw new IllegalArgumentException();
    boolean hasEnough = isFair
        ? waitInStrictLine(permits >= wanted, "waits for {it} permit{s} of {this}", this, wanted, patience)
        : waitInLine(permits >= wanted, "waits for {it} permit{s} of {this}", this, wanted, patience);
    if (hasEnough) permits -= wanted;
    tell(this, hasEnough ? "acquires {this}, leaving {now}" : "finds only {now} in {this}", null);
    return hasEnough;
  }

  public void release(int count) {
    if (count < 0) throw new IllegalArgumentException();
    step(this);
    if (permits + count < permits) throw new Error("Maximum permit count exceeded");
    permits += count;
    tell(this, "releases {this}, making {now}", null);
  }

  public void acquire() { take(1, FOR_EVER); }
  public void acquire(int wanted) { take(wanted, FOR_EVER); }
  public void acquireUninterruptibly() { take(1, UNINTERRUPTIBLY); }
  public void acquireUninterruptibly(int wanted) { take(wanted, UNINTERRUPTIBLY); }
  public boolean tryAcquire() { return take(1, NO_WAIT); }
  public boolean tryAcquire(int wanted) { return take(wanted, NO_WAIT); }
  public boolean tryAcquire(long time, TimeUnit unit) { return take(1, unit.asPatience(time)); }
  public boolean tryAcquire(int wanted, long time, TimeUnit unit) { return take(wanted, unit.asPatience(time)); }
  public void release() { release(1); }
  public boolean isFair() { return isFair; }

  public int availablePermits() {
    step(this);
    tell(this, "finds {now} in {this}", null);
    return permits;
  }

  public int drainPermits() {
    step(this);
    int drained = permits;
    permits = 0;
    return drained;
  }
}

@Shown("{count}")
public final class CountDownLatch {
  private int count;

  public CountDownLatch(int count) {
    if (count < 0) throw new IllegalArgumentException("count < 0");
    this.count = count;
  }

  public void countDown() {
    step(this);
    if (count > 0) count--;
    tell(this, "counts {this} down to {now}", null);
  }

  private boolean passWithin(int patience) {
    boolean isOpen = waitUntil(count == 0, "waits for {this}, which is at {now}", this, 0, patience);
    if (isOpen) tell(this, "passes {this}", null);
    return isOpen;
  }

  public void await() { passWithin(FOR_EVER); }
  public boolean await(long time, TimeUnit unit) { return passWithin(unit.asPatience(time)); }

  public long getCount() {
    step(this);
    return count;
  }
}

public class BrokenBarrierException extends Exception {
  public BrokenBarrierException() {}
}

@Shown("{parked} of {parties} there")
public final class CyclicBarrier {
  private final int parties;
  private final Runnable action;
  private boolean isBroken;
  /** The number of the thread that is running the action. Meanwhile no other thread can use the barrier. */
  private int runner = NOBODY;

  public CyclicBarrier(int parties) { this(parties, null); }

  public CyclicBarrier(int parties, Runnable action) {
    if (parties <= 0) throw new IllegalArgumentException();
    this.parties = parties;
    this.action = action;
  }

  public int await() { return arrive(FOR_EVER); }
  public int await(long time, TimeUnit unit) { return arrive(unit.asPatience(time)); }

  private void enter() {
    if (action == null || runner == ownNumber()) step(this);
    else waitUntil(runner == NOBODY, "waits for the action of {this} to end", this, 0, UNINTERRUPTIBLY);
  }

  /** Returns the arrival index, which is 0 for the last thread. If the program ignores it, every other gets 1. */
  private int arrive(int patience) {
    enter();
    if (runner != NOBODY) unsupported("an await in the barrier's own action");
    if (isBroken) throw new BrokenBarrierException();
    int result = INTERRUPTED;
    if (!usesInterrupts() || !clearInterrupt()) {
      if (parkedAt(this) == parties - 1) return open();
      tell(this, "waits at {this}", null);
      result = park(this, usesArrivalOrder() ? parties - 1 - parkedAt(this) : 1, patience);
    }
    if (result >= 0) return result;
    if (result == BROKEN) throw new BrokenBarrierException();
    breakIt();
    throw result == INTERRUPTED ? new InterruptedException() : new TimeoutException();
  }

  private int open() {
    if (action != null) {
      tell(this, "is the last to reach {this}", null);
      runner = ownNumber();
      keepParked(this);
      boolean hasEndedWell = false;
      try {
        action.run();
        hasEndedWell = true;
      } finally {
        step(this);
        runner = NOBODY;
        if (!hasEndedWell) breakIt();
      }
    }
    tell(this, "opens {this}", null);
    freeAll(this, false);
    return 0;
  }

  private void breakIt() {
    tell(this, "breaks {this}", null);
    isBroken = true;
    freeAll(this, true);
  }

  public void reset() {
    enter();
    if (runner != NOBODY) unsupported("a reset in the barrier's own action");
    tell(this, "resets {this}", null);
    freeAll(this, true);
    isBroken = false;
  }

  public boolean isBroken() {
    enter();
    return isBroken;
  }

  public int getNumberWaiting() {
    enter();
    return runner == NOBODY ? parkedAt(this) : parties;
  }

  public int getParties() { return parties; }
}

public interface Runnable {
  public void run();
}

public class Thread implements Runnable {
  public static final int MIN_PRIORITY = 1;
  public static final int NORM_PRIORITY = 5;
  public static final int MAX_PRIORITY = 10;
  private static final int NOT_STARTED = -1;

  private static int unnamedThreads;

  /** The Rust code reads this field by its position, so keep it first. */
  private int number = NOT_STARTED;
  private Runnable target;
  String name;
  private boolean isDaemon = usesCurrentThread() && ownThread() != null && ownThread().isDaemon;
  private boolean wasInterruptedBeforeStart;
  /** Used only if the program uses the monitor of a thread. */
  private boolean hasLeft;

  public Thread() { this((Runnable) null); }
  public Thread(Runnable target) { this(target, "Thread-" + nextNumber()); }
  public Thread(String name) { this(null, name); }

  public Thread(Runnable target, String name) {
    this.target = target;
    this.name = name.toString();
  }

  private static int nextNumber() {
    beginNumbering("creates a thread, with the next default name");
    return unnamedThreads++;
  }

  /** Default names are numbered in order of creation. Taking a number is a step only if the program could notice the order. */
  static void beginNumbering(String words) {
    if (noticesNumbering()) {
      step(null);
      tell(null, words, null);
    }
  }

  public void run() {
    if (target != null) target.run();
  }

  public void start() {
    if (usesThreadMonitors()) {
      synchronized (this) { startOnce(); }
    } else {
      startOnce();
    }
  }

  private void startOnce() {
    step(this);
    if (number != NOT_STARTED) throw new IllegalThreadStateException();
    launch(this, name);
  }

  /** Starts the thread within the step that has already begun. */
  void launch(Runnable body, String shownName) {
    number = spawn(body, usesCurrentThread() || usesThreadMonitors() ? this : null, shownName, isDaemon);
    if (wasInterruptedBeforeStart) interruptThread(number);
  }

  /** The whole life of a thread. `thread` is null if the program has no use for it. */
  static void live(Runnable body, Thread thread) {
    body.run();
    end(thread);
  }

  static void end(Thread thread) {
    if (usesThreadMonitors() && thread != null) {
      // Java does this too, since `join` waits on the thread's own monitor.
      synchronized (thread) {
        thread.hasLeft = true;
        thread.notifyAll();
      }
    } else if (seesThreadsEnd()) {
      step(null);
      tell(null, "ends", null);
    }
  }

  public final void join() { waitForEnd(FOR_EVER); }

  public final void join(long milliseconds) {
    if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
    waitForEnd(milliseconds == 0 ? FOR_EVER : limit(milliseconds));
  }

  private void waitForEnd(int patience) {
    if (!usesThreadMonitors() || number == 0) {
      joinWithin(this, patience);
      return;
    }
    synchronized (this) {
      while (isRunning() && waitOn(this, patience)) {}
    }
  }

  private boolean isRunning() {
    return number != NOT_STARTED && !hasEnded(number) && !hasLeft;
  }

  public final boolean isAlive() {
    step(this);
    boolean isAlive = isRunning();
    if (isAlive) noteTurn(this);
    tell(this, isAlive ? "finds {this} alive" : "finds {this} not alive", null);
    return isAlive;
  }

  public static Thread currentThread() {
    if (ownThread() == null) {
      Thread first = new Thread(ownNumber() == 0 ? "main" : "worker-" + ownNumber());
      first.number = ownNumber();
      setOwnThread(first);
    }
    return ownThread();
  }

  public final String getName() {
    if (renamesThreads() && number != NOT_STARTED) {
      step(this);
      tell(this, "gets the name of {this}", null);
    }
    return name;
  }

  public String toString() { return "Thread[" + getName() + ",5,main]"; }
  public final boolean isDaemon() { return isDaemon; }

  public final void setName(String name) {
    if (usesThreadMonitors()) {
      synchronized (this) { rename(name); }
    } else {
      rename(name);
    }
  }

  private void rename(String name) {
    if (number != NOT_STARTED) step(this);
    this.name = name.toString();
  }

  public final void setDaemon(boolean isDaemon) {
    if (number != NOT_STARTED && isAlive()) throw new IllegalThreadStateException();
    this.isDaemon = isDaemon;
  }

  /** A priority is only a hint, so it changes no schedule. */
  public final void setPriority(int priority) {}

  public static boolean holdsLock(Object monitor) { return holdsMonitor(monitor); }

  // ---- Interrupts ----

  public void interrupt() {
    step(this);
    tell(this, "interrupts {this}", null);
    interruptNow();
  }

  void interruptNow() {
    if (number == NOT_STARTED) wasInterruptedBeforeStart = true;
    else interruptThread(number);
  }

  public boolean isInterrupted() {
    step(this);
    boolean isInterrupted = number == NOT_STARTED ? wasInterruptedBeforeStart : isThreadInterrupted(number);
    tell(this, isInterrupted ? "finds {this} interrupted" : "finds {this} not interrupted", null);
    return isInterrupted;
  }

  public static boolean interrupted() {
    step(null);
    boolean wasInterrupted = clearInterrupt();
    tell(null, wasInterrupted ? "finds that it was interrupted" : "finds that it was not interrupted", null);
    return wasInterrupted;
  }

  // ---- Time, which orders nothing ----

  public static void sleep(long milliseconds) {
    if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
    if (milliseconds >= A_DAY) {
      sleepUntil(false, milliseconds >= Integer.MAX_VALUE ? NEVER_PASSES : longLimit(milliseconds));
      return;
    }
    noteSleep(milliseconds);
    // Main's sleep is a step of its own, so that a search can look for a deadlock before main stops the threads.
    if (usesInterrupts() || (canStopBlockedThreads() && ownNumber() == 0)) {
      sleepUntil(true, FOR_EVER);
      tell(null, "wakes from its sleep", null);
    }
  }

  private static void sleepUntil(boolean isOver, int patience) {
    try {
      waitUntil(isOver, "sleeps for a day or more", Thread.class, 0, patience);
    } catch (InterruptedException interrupt) {
      throw new InterruptedException("sleep interrupted");
    }
  }

  public static void sleep(long milliseconds, int nanoseconds) { sleep(milliseconds); }
  public static void yield() {}
  public static void onSpinWait() {}
}

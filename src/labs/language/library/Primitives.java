/**
 * The methods that the machine itself carries out. The rest of the library calls them without a class's name.
 *
 * The library's code is never interrupted by another thread, except just before a call that begins a step. So a
 * thread-safe method begins a step, and then uses its fields as if it held a lock. A program sees only the library's
 * `public` classes and members, and cannot implement a `sealed` interface.
 *
 * In the words of `tell` and `waitUntil`, {this} is the object's name, {now} is its state as its @Shown gives that,
 * {it} is the value that was passed, and {s} is "s" unless the number before it is 1.
 */
final class Primitives {
  // The values of `patience`. Any other value is a time limit. A wait whose patience is FOR_EVER or a time limit
  // throws an InterruptedException if its thread is interrupted.
  static final int NO_WAIT = -3;
  static final int UNINTERRUPTIBLY = -2;
  static final int FOR_EVER = -1;

  /** A thread number that means "no thread". */
  static final int NOBODY = -2;

  static final int A_MINUTE = 60_000;
  static final int A_DAY = 86_400_000;
  /** A long limit that never runs out. Unlike with FOR_EVER, the thread does not count as stuck while others go on for ever. */
  static final int NEVER_PASSES = -Integer.MAX_VALUE;

  static int limit(long milliseconds) {
    return milliseconds < A_MINUTE ? (int) Math.max(0, milliseconds) : longLimit(milliseconds);
  }

  /** Returns a limit that means "as long as it takes". It is stored as a number below -3. */
  static int longLimit(long milliseconds) {
    return (int) -Math.min(milliseconds, A_DAY);
  }

  // ---- Calls that begin a step. Those that wait return false if the patience runs out. ----

  static native void step(Object on);

  /** The condition is worked out again whenever the schedule could pick this thread, so it may only read fields. */
  static native boolean waitUntil(boolean condition, String words, Object on, int it, int patience);

  /** Like waitUntil, but a thread that has had to wait may be held up by another that still waits. */
  static native boolean waitInLine(boolean condition, String words, Object on, int it, int patience);

  /** Like waitInLine, but even a newcomer may be held up. */
  static native boolean waitInStrictLine(boolean condition, String words, Object on, int it, int patience);

  /** Like waitUntil, but if the condition is already true, it succeeds even in a thread that has been interrupted. */
  static native boolean waitForAnEnd(boolean condition, String words, Object on, int it, int patience);

  /** Like waitUntil, for a thread that has nothing to do. In a program that goes on for ever, it is not stuck. */
  static native boolean waitIdly(boolean condition, String words, Object on, int it, int patience);

  static native boolean lockWithin(Object lock, int patience);

  static native boolean waitOn(Object monitor, int patience);

  static native boolean awaitOn(Condition condition, int patience);

  static native boolean joinWithin(Thread thread, int patience);

  /** Returns a number from 0 to `bound - 1`. The schedule says which. */
  static native int draw(Object on, int bound);

  // ---- Plain accesses, which are part of the step of the calling line, and can race. ----

  static native void reads(Object plain);

  static native void writes(Object plain);

  static native void printText(String text, boolean endsLine);

  // ---- Calls that are part of the step that has already begun. ----

  /** Describes the step. */
  static native void tell(Object on, String words, Object it);

  /** Stops the run, since we cannot simulate this. */
  static native void unsupported(String what);

  /** Starts a thread that runs Thread.live, and returns its number. With no name, it is named after its lambda. */
  static native int spawn(Runnable body, Thread thread, String name, boolean isDaemon);

  static native int ownNumber();

  static native Thread ownThread();

  static native void setOwnThread(Thread thread);

  static native boolean hasEnded(int thread);

  static native void interruptThread(int thread);

  static native boolean isThreadInterrupted(int thread);

  /** Returns whether this thread had been interrupted. */
  static native boolean clearInterrupt();

  static native void noteSleep(long milliseconds);

  /** Counts as a turn of a loop. So a thread that keeps asking whether another has ended is not stuck, just as in `join`. */
  static native void noteTurn(Object polled);

  /** Forgets that main has asked this thread to stop, since that interrupt was for the thread's previous task. */
  static native void noteNewTask(Object pool);

  static native void endAllThreads(int exitCode);

  static native int holdCount(Object lock);

  static native boolean isHeldByOthers(Object lock);

  static native boolean holdsMonitor(Object monitor);

  /** Takes the lock, whoever else holds it. */
  static native void hold(Object lock);

  static native void giveUp(Object lock);

  // The results of `park`, if the thread does not get its own `result`.
  static final int BROKEN = -1;
  static final int INTERRUPTED = -2;
  static final int TIMED_OUT = -3;

  /** Waits until another thread calls freeAll. The thread then goes on in that thread's step. */
  static native int park(Object at, int result, int patience);

  static native int parkedAt(Object at);

  /** From now on, no time limit and no interrupt can end the wait of the threads that are parked there. */
  static native void keepParked(Object at);

  static native void freeAll(Object at, boolean isBroken);

  static native char unitAt(String text, int index);

  /** Each of the values must be null, a string or a boxed primitive. */
  static native String formatValues(String format, Object[] values);

  static native void copyElements(Object[] from, int fromIndex, Object[] to, int toIndex, int count);

  static native Object cloneArray(Object array);

  static native int lineOfCaller();

  // ---- Facts about the whole program. They let a program that has no use for some steps go without them. ----

  static native boolean usesInterrupts();

  static native boolean usesCurrentThread();

  static native boolean usesThreadMonitors();

  static native boolean usesOutputMonitor();

  static native boolean canStopBlockedThreads();

  static native boolean stopsPools();

  static native boolean renamesThreads();

  static native boolean seesThreadsEnd();

  static native boolean usesArrivalOrder();

  static native boolean noticesNumbering();
}

public interface Callable<V> {
  public V call();
}

public class ExecutionException extends Exception {
  public ExecutionException(Throwable cause) { super(cause); }
}

public class CancellationException extends IllegalStateException {
  public CancellationException() {}
}

public sealed interface Future<V> {
  public V get();

  public V get(long time, TimeUnit unit);

  public boolean isDone();

  public boolean cancel(boolean mayInterrupt);

  public boolean isCancelled();
}

@Shown("a task")
public final class FutureTask<V> implements Future<V>, Runnable {
  private Callable<V> task;
  /** The number of the thread that is running the task. It is kept only if the program can cancel a task. */
  private int runner = NOBODY;
  private boolean isDone;
  private boolean isCancelled;
  private boolean isInterrupting;
  private V result;
  private Throwable failure;

  public FutureTask(Callable<V> task) {
    if (task == null) throw new NullPointerException();
    this.task = task;
  }

  public FutureTask(Runnable task, V result) {
    this(() -> {
      task.run();
      return result;
    });
  }

  public void run() {
    if (usesInterrupts()) {
      step(this);
      tell(this, isDone ? "finds {this} cancelled" : "begins {this}", null);
      runner = ownNumber();
    }
    if (isDone) return;
    V value = null;
    Throwable thrown = null;
    try {
      value = task.call();
    } catch (Throwable exception) {
      thrown = exception;
    }
    step(this);
    tell(this, thrown == null ? "finishes {this}" : "ends {this}, which keeps its {it}", thrown);
    runner = NOBODY;
    if (!isDone) {
      isDone = true;
      result = value;
      failure = thrown;
    }
    // The interrupt must not reach this thread's next task.
    if (isInterrupting) waitUntil(!isInterrupting, "waits for cancel() on {this} to finish", this, 0, UNINTERRUPTIBLY);
  }

  boolean waitWithin(int patience) {
    return waitForAnEnd(isDone, "waits for the result of {this}", this, 0, patience);
  }

  private V resultWithin(int patience) {
    if (!waitWithin(patience)) throw new TimeoutException();
    if (isCancelled) throw new CancellationException();
    if (failure != null) throw new ExecutionException(failure);
    tell(this, "gets {it} from {this}", result);
    return result;
  }

  public V get() { return resultWithin(FOR_EVER); }
  public V get(long time, TimeUnit unit) { return resultWithin(unit.asPatience(time)); }

  public boolean isDone() {
    step(this);
    if (!isDone) noteTurn(this);
    return isDone;
  }

  public boolean isCancelled() {
    step(this);
    return isCancelled;
  }

  public boolean cancel(boolean mayInterrupt) {
    step(this);
    tell(this, isDone ? "is too late to cancel {this}" : "cancels {this}", null);
    if (isDone) return false;
    isDone = true;
    isCancelled = true;
    if (mayInterrupt && runner != NOBODY) interruptRunner();
    return true;
  }

  /** Another thread can see that the task is cancelled before this interrupt comes. */
  private void interruptRunner() {
    isInterrupting = true;
    step(this);
    tell(this, runner == NOBODY ? "finds that {this} is no longer running" : "interrupts the thread that runs {this}", null);
    if (runner != NOBODY) interruptThread(runner);
    isInterrupting = false;
  }
}

public class RejectedExecutionException extends RuntimeException {
  public RejectedExecutionException(String message) { super(message); }
}

public interface Executor {
  public void execute(Runnable task);
}

public final class Executors {
  public static ExecutorService newFixedThreadPool(int threads) { return new ExecutorService(threads); }
  public static ExecutorService newSingleThreadExecutor() { return new ExecutorService(1); }
}

/** In Java this is an interface. A lab has only one kind of pool, with a fixed number of threads. */
@Shown("{working} thread{s}")
public final class ExecutorService implements Executor {
  private static int pools;

  private final int number;
  private final int width;
  private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
  private final ArrayDeque<Thread> threads = new ArrayDeque<>();
  /** The number of threads that have begun, and have not yet left. */
  private int working;
  private boolean isShutDown;
  private boolean isStopped;

  ExecutorService(int width) {
    if (width <= 0) throw new IllegalArgumentException();
    this.width = width;
    Thread.beginNumbering("creates a pool, with the next default name");
    number = ++pools;
  }

  public void execute(Runnable task) {
    if (task == null) throw new NullPointerException();
    step(this);
    if (isShutDown) throw new RejectedExecutionException("the pool has been shut down");
    if (threads.size == width) {
      tasks.insertAt(tasks.size, task);
      tell(this, "queues a task in {this}", null);
      return;
    }
    Thread thread = new Thread("pool-" + number + "-thread-" + (threads.size + 1));
    thread.setDaemon(false);
    threads.insertAt(threads.size, thread);
    working++;
    thread.launch(() -> work(task), thread.name);
  }

  private void work(Runnable task) {
    while (task != null) {
      if (stopsPools()) beginTask();
      task.run();
      task = null;
      task = nextTask();
    }
  }

  /** A task that begins after shutdownNow is interrupted at once, and perhaps again by shutdownNow itself. */
  private void beginTask() {
    step(this);
    if (isStopped) interruptThread(ownNumber());
    tell(this, isStopped ? "begins its task with its interrupt flag set" : "begins its task", null);
  }

  /** Returns null when the thread should end. */
  private Runnable nextTask() {
    waitIdly(tasks.size > 0 || isShutDown, "waits for a task from {this}", this, 0, UNINTERRUPTIBLY);
    if (!isStopped) clearInterrupt();
    if (tasks.size == 0) {
      working--;
      tell(this, "leaves {this}, which has been shut down", null);
      return null;
    }
    noteNewTask(this);
    tell(this, "takes a task from {this}", null);
    return tasks.removeAt(0);
  }

  public <T> Future<T> submit(Callable<T> task) { return queued(new FutureTask<>(task)); }
  public Future<?> submit(Runnable task) { return submit(task, null); }
  public <T> Future<T> submit(Runnable task, T result) { return queued(new FutureTask<>(task, result)); }

  private <T> Future<T> queued(FutureTask<T> future) {
    execute(future);
    return future;
  }

  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> all) {
    List<Future<T>> futures = new ArrayList<>();
    try {
      for (Callable<T> task : all) futures.add(submit(task));
      for (Future<T> future : futures) ((FutureTask<T>) future).waitWithin(FOR_EVER);
    } catch (InterruptedException | RuntimeException failure) {
      for (Future<T> future : futures) future.cancel(true);
      throw failure;
    }
    return futures;
  }

  public void shutdown() {
    step(this);
    isShutDown = true;
    tell(this, "shuts {this} down", null);
  }

  public List<Runnable> shutdownNow() {
    step(this);
    isShutDown = true;
    isStopped = true;
    List<Runnable> unstarted = new ArrayList<>();
    while (tasks.size > 0) unstarted.add(tasks.removeAt(0));
    tell(this, "calls shutdownNow on {this}", null);
    if (!unstarted.isEmpty()) tell(this, "drops {it} queued task{s}", unstarted.size());
    interruptAll();
    return unstarted;
  }

  /** Java interrupts the threads one at a time, in no fixed order. */
  private void interruptAll() {
    ArrayDeque<Thread> left = new ArrayDeque<>();
    for (int i = 0; i < threads.size; i++) left.insertAt(i, threads.itemAt(i));
    while (left.size > 0) {
      int index = draw(this, left.size);
      Thread thread = left.removeAt(index);
      tell(thread, "interrupts {this}", null);
      thread.interruptNow();
    }
  }

  public boolean awaitTermination(long time, TimeUnit unit) {
    // A program that waits for under 10 ms cannot mean "as long as it takes".
    int patience = isShutDown && unit.toMillis(time) >= 10 ? longLimit(unit.toMillis(time)) : unit.asPatience(time);
    if (time <= 0) patience = NO_WAIT;
    boolean hasEnded = waitForAnEnd(isShutDown && working == 0, "waits for {this} to end", this, 0, patience);
    if (hasEnded) tell(this, "finds that {this} has ended", null);
    return hasEnded;
  }

  public boolean isShutdown() {
    step(this);
    return isShutDown;
  }

  public boolean isTerminated() {
    step(this);
    if (working > 0) noteTurn(this);
    return isShutDown && working == 0;
  }
}

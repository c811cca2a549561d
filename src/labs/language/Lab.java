// Made by `threadlife lab --java`. Run it with: java -ea Lab.java

import java.io.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
// The lab's imports go here.

/** Runs the lab, and watches each run. The lab's own code is in LabRun, below. */
public final class Lab {
  static long RUNS = 1L;
  /** If true, the lab's prints are left out, and the last line is "failed K of N". */
  static boolean COUNTS_FAILURES = false;
  /** If true, the program is not meant to end, so a thread that keeps running is no failure. */
  static boolean GOES_ON_FOR_EVER = false;
  static boolean HAS_STATICS = false;

  // ---- Repeating the lab ----

  /** Java cannot kill a thread, so stuck threads pile up. The runs stop at this many. */
  static final int MOST_STUCK_THREADS = 2000;

  static long failures;
  static boolean hasSaidStillRunning;

  public static void main(String[] arguments) throws Exception {
    Lab.class.getClassLoader().setDefaultAssertionStatus(true);
    PrintStream out = System.out;
    if (COUNTS_FAILURES) {
      System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    }
    // After the first failure, a run that seems deadlocked is set aside, and judged at the end.
    List<Watchdog> setAside = new ArrayList<>();
    Threads threads = new Threads();
    long runs = 0;
    while (runs < RUNS) {
      runs++;
      Watchdog watchdog = new Watchdog(threads, newRun(), runs);
      Result result = watchdog.watch(failures == 0 ? SURE_LOOKS : QUICK_LOOKS);
      if (result == Result.DEADLOCK && failures > 0) {
        setAside.add(watchdog);
      } else {
        count(watchdog, result);
      }
      if (result != Result.RIGHT && runs < RUNS && !canGoOn(watchdog, result)) {
        break;
      }
      if (result != Result.RIGHT || threads.activeCount() > 0) {
        threads = new Threads();
      }
    }
    for (int look = 0; look < SURE_LOOKS && !setAside.isEmpty(); look++) {
      Thread.sleep(LOOK_MILLISECONDS);
    }
    for (Watchdog watchdog : setAside) {
      count(watchdog, watchdog.isStillWaiting() ? Result.DEADLOCK : watchdog.watch(SURE_LOOKS));
    }
    if (COUNTS_FAILURES) {
      out.println("failed " + failures + " of " + runs);
    }
    if (failures > 0) {
      System.exit(1);
    }
  }

  /** Returns a LabRun. If its class has static fields, the class is loaded afresh for each run. */
  static Callable<?> newRun() throws ReflectiveOperationException {
    if (!HAS_STATICS || RUNS == 1) {
      return new LabRun();
    }
    ClassLoader loader = new ClassLoader(Lab.class.getClassLoader()) {
      @Override
      protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(LabRun.class.getName()) || findLoadedClass(name) != null) {
          return super.loadClass(name, resolve);
        }
        try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
          byte[] code = file.readAllBytes();
          return defineClass(name, code, 0, code.length);
        } catch (IOException failure) {
          throw new ClassNotFoundException(name, failure);
        }
      }
    };
    loader.setDefaultAssertionStatus(true);
    Constructor<?> constructor = loader.loadClass(LabRun.class.getName()).getDeclaredConstructor();
    constructor.setAccessible(true);
    return (Callable<?>) constructor.newInstance();
  }

  /** Shows the first failure, and any failure that is not certain. */
  static void count(Watchdog watchdog, Result result) {
    if (result != Result.RIGHT) {
      failures++;
      if (failures == 1 || result == Result.SPINNING) {
        watchdog.report(result);
      }
    }
  }

  /** Returns false, and says why, if a failed run has left too much behind. */
  static boolean canGoOn(Watchdog watchdog, Result result) throws InterruptedException {
    if (result == Result.SPINNING || (result == Result.THREW && !watchdog.stopThreads())) {
      System.err.println("Stopping early: run " + watchdog.number + " left some threads running."
          + " Java cannot kill them, and they would slow every later run.");
      return false;
    }
    if (Thread.activeCount() > MOST_STUCK_THREADS) {
      System.err.println("Stopping early: the failed runs have left over " + MOST_STUCK_THREADS
          + " threads stuck.");
      return false;
    }
    return true;
  }

  // ---- The watchdog ----

  enum Result { RIGHT, THREW, DEADLOCK, SPINNING }

  static final int LOOK_MILLISECONDS = 2;
  // A thread that has been woken still looks asleep until it gets a core. So a few looks can
  // only suspect a deadlock, and many are needed to be sure.
  static final int QUICK_LOOKS = 3;
  static final int SURE_LOOKS = 1000;
  /** Processor time, and not clock time, so that a busy machine does not look like a hang. */
  static final long SPIN_SECONDS = 10;
  static final long SECOND = 1_000_000_000;

  /** The threads of one run. A thread belongs to the group of the thread that made it. */
  static class Threads extends ThreadGroup {
    final AtomicReference<Throwable> thrown = new AtomicReference<>();
    /** Opens when the check has passed, or when any thread has thrown. */
    volatile CountDownLatch over;

    Threads() {
      super("lab");
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
      thrown.compareAndSet(null, failure);
      over.countDown();
    }

    List<Thread> live() {
      Thread[] all = new Thread[2 * activeCount() + 16];
      return Arrays.asList(all).subList(0, enumerate(all));
    }
  }

  /** Begins one run, and watches that run from outside. */
  static class Watchdog {
    static final ThreadMXBean JVM = ManagementFactory.getThreadMXBean();

    final Threads threads;
    final Callable<?> run;
    final Thread first;
    final long number;
    Map<Thread, Long> lastWaits;
    String lastMemory;
    /** Each thread's processor time when the program last changed anything. */
    final Map<Thread, Long> timesAtChange = new HashMap<>();

    Watchdog(Threads threads, Callable<?> run, long number) {
      this.threads = threads;
      this.run = run;
      this.number = number;
      threads.over = new CountDownLatch(1);
      first = new Thread(threads, () -> {
        try {
          run.call();
        } catch (Exception failure) {
          threads.thrown.compareAndSet(null, failure);
        }
        threads.over.countDown();
      }, "lab");
      first.start();
    }

    Result watch(int looksForDeadlock) throws Exception {
      long began = System.nanoTime();
      int stillLooks = 0;
      for (long look = 1; !threads.over.await(LOOK_MILLISECONDS, TimeUnit.MILLISECONDS); look++) {
        stillLooks = isStillWaiting() ? stillLooks + 1 : 0;
        if (stillLooks >= looksForDeadlock) {
          return Result.DEADLOCK;
        }
        if (GOES_ON_FOR_EVER || stillLooks > 0 || look % 25 != 0) {
          continue;
        }
        if (isSpinning()) {
          return Result.SPINNING;
        }
        if (!hasSaidStillRunning && System.nanoTime() - began > 5 * SECOND) {
          hasSaidStillRunning = true;
          System.err.println("Still running after 5 s" + (COUNTS_FAILURES ? ", in run " + number : "")
              + ". Press Ctrl-C to stop it.");
          sayWhereThreadsAre();
        }
      }
      if (threads.thrown.get() != null) {
        return Result.THREW;
      }
      first.join();
      return Result.RIGHT;
    }

    static boolean isWaiting(Thread thread) {
      Thread.State state = thread.getState();
      return state == Thread.State.WAITING || state == Thread.State.BLOCKED;
    }

    @SuppressWarnings("deprecation") // Java 17 has no threadId().
    static long id(Thread thread) {
      return thread.getId();
    }

    /** Returns true if every thread is waiting, and no thread has moved since the last look. */
    boolean isStillWaiting() {
      Map<Thread, Long> before = lastWaits;
      lastWaits = null;
      Map<Thread, Long> waits = new HashMap<>();
      for (Thread thread : threads.live()) {
        ThreadInfo info = isWaiting(thread) ? JVM.getThreadInfo(id(thread)) : null;
        if (info == null) {
          return false;
        }
        waits.put(thread, info.getWaitedCount() + info.getBlockedCount());
      }
      lastWaits = waits;
      return waits.equals(before);
    }

    /** Returns true if the threads have run for SPIN_SECONDS between them, and changed nothing. */
    boolean isSpinning() {
      String memory = run.toString() + threads.live().size();
      if (!memory.equals(lastMemory)) {
        lastMemory = memory;
        timesAtChange.clear();
      }
      long least = Long.MAX_VALUE;
      int running = 0;
      for (Thread thread : threads.live()) {
        if (!isWaiting(thread)) {
          long time = JVM.getThreadCpuTime(id(thread));
          timesAtChange.putIfAbsent(thread, time);
          least = Math.min(least, time - timesAtChange.get(thread));
          running++;
        }
      }
      // Every running thread must have had its share, since any of them might free the others.
      return running > 0 && least > SPIN_SECONDS * SECOND / running;
    }

    /** Interrupts the threads of a failed run. Returns false if some still run after 5 s. */
    boolean stopThreads() throws InterruptedException {
      long began = System.nanoTime();
      threads.live().forEach(Thread::interrupt);
      while (!threads.live().stream().allMatch(Watchdog::isWaiting)) {
        if (System.nanoTime() - began > 5 * SECOND) {
          return false;
        }
        Thread.sleep(1);
      }
      return true;
    }

    void report(Result result) {
      String run = COUNTS_FAILURES ? "Run " + number : "The run";
      if (result == Result.THREW) {
        System.err.println(run + " failed:");
        threads.thrown.get().printStackTrace();
        return;
      }
      if (result == Result.DEADLOCK) {
        System.err.println(run + " ended in a deadlock. Every thread is waiting:");
      } else {
        System.err.println(run + " probably hangs, and counts as failed. Its threads have run for "
            + SPIN_SECONDS + " s and changed nothing.");
        System.err.println("This is not certain: a long loop over local variables looks the same.");
      }
      sayWhereThreadsAre();
    }

    /** Shows the line of the program at which each thread is, for up to ten threads. */
    void sayWhereThreadsAre() {
      List<String> lines = new ArrayList<>();
      for (Thread thread : threads.live()) {
        for (StackTraceElement call : thread.getStackTrace()) {
          if (call.getClassName().startsWith(LabRun.Program.class.getName())) {
            lines.add("  " + thread.getName() + " is " + thread.getState() + " in "
                + call.getMethodName() + ", at Lab.java:" + call.getLineNumber());
            break;
          }
        }
      }
      lines.stream().sorted().limit(10).forEach(System.err::println);
      if (lines.size() > 10) {
        System.err.println("  and " + (lines.size() - 10) + " more");
      }
    }
  }
}

/** One run, with its own boards, locks and threads. */
final class LabRun implements Callable<Void> {
  /*static*/ class Program {
    Program() throws Exception {}

// The lab's file begins here.
// The lab's file ends here.
  }

  static String[] START = {".X.", ".X.", ".X."};
  static int GENERATIONS = 1;
  static boolean TORUS = false;
  static String BORN = "3";
  static String SURVIVES = "23";

  static int ROWS = START.length;
  static int COLUMNS = START[0].length();
  static int WORKERS = ROWS;

  /** A sign of progress. Not volatile, since that could hide a data race in the program. */
  /*static*/ int lifeCalls;
  /*static*/ boolean[][] grid = rightBoard(0);
  /*static*/ boolean[][] next = new boolean[ROWS][COLUMNS];
  /*static*/ int[][] tally = new int[ROWS][COLUMNS];
  /*static*/ Cell[] cells = new Cell[ROWS * COLUMNS];
  /*static*/ CyclicBarrier barrier = new CyclicBarrier(WORKERS);
  /*static*/ ReentrantLock lock = new ReentrantLock();
  /*static*/ ReentrantLock[] locks = new ReentrantLock[ROWS];

  static class Cell {
    final int row;
    final int column;
    Thread thread;

    Cell(int index) {
      row = index / COLUMNS;
      column = index % COLUMNS;
    }
  }

  // ---- Starting and ending the run ----

  /** A Runnable that may wait with no `catch`. */
  interface Task extends Runnable {
    void work() throws Exception;

    @Override
    default void run() {
      try {
        work();
      } catch (Exception failure) {
        throw unchecked(failure);
      }
    }
  }

  /** Throws any exception, with no need for a `throws` clause. */
  @SuppressWarnings("unchecked")
  static <T extends Exception> RuntimeException unchecked(Exception failure) throws T {
    throw (T) failure;
  }

  final AtomicInteger atGate = new AtomicInteger();
  volatile Long gateOpensAt;
  volatile Object program;

  @Override
  public Void call() throws Exception {
    Arrays.setAll(cells, Cell::new);
    Arrays.setAll(locks, row -> new ReentrantLock());
    // The first threads start here.
    joinAllButDaemons();
    // The check runs here.
    return null;
  }

  static void joinAllButDaemons() throws InterruptedException {
    for (boolean hasJoined = true; hasJoined; ) {
      hasJoined = false;
      Thread[] all = new Thread[2 * Thread.activeCount() + 16];
      for (Thread thread : Arrays.copyOf(all, Thread.enumerate(all))) {
        if (thread != Thread.currentThread() && !thread.isDaemon()) {
          thread.join();
          hasJoined = true;
        }
      }
    }
  }

  void startFirstThread(String name, int firstThreads, Task task) {
    Task fromTheGate = () -> {
      waitAtGate(firstThreads);
      task.work();
    };
    new Thread(fromTheGate, name).start();
  }

  /** Lets the first threads leave together. With no gate, each could end before the next starts. */
  void waitAtGate(int firstThreads) {
    if (atGate.incrementAndGet() == firstThreads) {
      gateOpensAt = System.nanoTime() + 50_000;
    }
    while (gateOpensAt == null) {
      Thread.yield();
    }
    while (System.nanoTime() - gateOpensAt < 0) {
      // A sleep would not end at the same moment in every thread.
    }
  }

  static Thread start(Task task) {
    return start((Runnable) task);
  }

  static Thread start(Runnable task) {
    Thread thread = new Thread(task);
    thread.start();
    return thread;
  }

  /** Returns, as text, all of the run that the watchdog can see. */
  @Override
  public String toString() {
    List<Object> values = new ArrayList<>(List.of(grid, next, tally, lock, locks, lifeCalls));
    for (Field field : program == null ? new Field[0] : program.getClass().getDeclaredFields()) {
      try {
        field.setAccessible(true);
        Object value = field.get(program);
        // The toString of a collection, or of the program's own class, could throw or wait.
        Class<?> type = value instanceof boolean[][] || value instanceof int[][] ? int[].class : field.getType();
        boolean isSafe = type.isPrimitive() || value instanceof Number || value instanceof Semaphore
            || (type.isArray() && type.getComponentType().isPrimitive());
        values.add(isSafe ? value : (Object) System.identityHashCode(value));
      } catch (IllegalAccessException failure) {
        throw unchecked(failure);
      }
    }
    return Arrays.deepToString(values.toArray());
  }

  // ---- The functions for Life ----

  /** Returns the index that lies `offset` from `index`, or -1 beyond a dead edge. */
  static int beside(int index, int offset, int length) {
    int other = index + offset;
    if (TORUS) {
      return Math.floorMod(other, length);
    }
    return other < length ? other : -1;
  }

  /** Returns the row above, the row itself and the row below. A row beyond a dead edge is null. */
  static boolean[][] threeRows(boolean[][] board, int row) {
    int width = board[row].length;
    boolean[][] rows = new boolean[3][];
    for (int down = -1; down <= 1; down++) {
      int r = beside(row, down, board.length);
      if (r >= 0) {
        rows[down + 1] = board[r];
        if (rows[down + 1].length < width) {
          throw new IllegalArgumentException("row " + r + " of the board is shorter than row " + row);
        }
      }
    }
    return rows;
  }

  static boolean nextState(boolean[][] rows, int column) {
    int neighbours = 0;
    for (int r = 0; r < 3; r++) {
      for (int right = -1; right <= 1; right++) {
        int c = beside(column, right, rows[1].length);
        if ((r != 1 || right != 0) && rows[r] != null && c >= 0 && rows[r][c]) {
          neighbours++;
        }
      }
    }
    return (rows[1][column] ? SURVIVES : BORN).indexOf('0' + neighbours) >= 0;
  }

  /*static*/ boolean willLive(boolean[][] board, int row, int column) {
    lifeCalls++;
    return nextState(threeRows(board, row), column);
  }

  /*static*/ boolean willLive(boolean[][] board, Cell cell) {
    return willLive(board, cell.row, cell.column);
  }

  /*static*/ boolean[] nextRow(boolean[][] board, int row) {
    lifeCalls++;
    boolean[][] rows = threeRows(board, row);
    boolean[] result = new boolean[rows[1].length];
    for (int column = 0; column < result.length; column++) {
      result[column] = nextState(rows, column);
    }
    return result;
  }

  /*static*/ boolean[][] rightBoard(int generation) {
    if (generation < 0 || generation > GENERATIONS) {
      throw new IllegalArgumentException(
          "there is no rightBoard(" + generation + "): the boards are 0 to " + GENERATIONS);
    }
    boolean[][] board = new boolean[ROWS][COLUMNS];
    for (int index = 0; index < ROWS * COLUMNS; index++) {
      board[index / COLUMNS][index % COLUMNS] = START[index / COLUMNS].charAt(index % COLUMNS) == 'X';
    }
    for (int g = 0; g < generation; g++) {
      boolean[][] before = board.clone();
      Arrays.setAll(board, row -> nextRow(before, row));
    }
    return board;
  }

  /*static*/ int countLive(boolean[] row) {
    lifeCalls++;
    int live = 0;
    for (boolean cell : row) {
      live += cell ? 1 : 0;
    }
    return live;
  }

  /*static*/ int countLive(boolean[][] board) {
    return Arrays.stream(board).mapToInt(row -> countLive(row)).sum();
  }

  /*static*/ void swap(boolean[][] one, boolean[][] other) {
    lifeCalls++;
    if (one.length != other.length) {
      throw new IllegalArgumentException("swap was given boards of different heights");
    }
    for (int row = 0; row < one.length; row++) {
      boolean[] kept = one[row];
      one[row] = other[row];
      other[row] = kept;
    }
  }

  /*static*/ boolean[][] copy(boolean[][] board) {
    lifeCalls++;
    return Arrays.stream(board).map(row -> row.clone()).toArray(boolean[][]::new);
  }

  /*static*/ int[] counts(boolean[] row) {
    lifeCalls++;
    int[] counts = new int[row.length];
    for (int column = 0; column < row.length; column++) {
      for (int right = -1; right <= 1; right++) {
        int c = beside(column, right, row.length);
        counts[column] += c >= 0 && row[c] ? 1 : 0;
      }
    }
    return counts;
  }

  /*static*/ void add(int[] to, int[] more) {
    lifeCalls++;
    if (to.length != more.length) {
      throw new IllegalArgumentException("add was given arrays of different lengths");
    }
    Arrays.setAll(to, index -> to[index] + more[index]);
  }

  /*static*/ boolean same(boolean[][] one, boolean[][] other) {
    return Arrays.deepEquals(one, other);
  }

  /*static*/ boolean same(boolean[] one, boolean[] other) {
    return Arrays.equals(one, other);
  }

  /*static*/ boolean same(int[] one, int[] other) {
    return Arrays.equals(one, other);
  }

  /*static*/ int differences(boolean[][] one, boolean[][] other) {
    lifeCalls++;
    int count = 0;
    for (int row = 0; row < one.length; row++) {
      boolean[] otherRow = other[row];
      for (int column = 0; column < one[row].length; column++) {
        count += one[row][column] != otherRow[column] ? 1 : 0;
      }
    }
    return count;
  }

  static int min(int one, int other) {
    return Math.min(one, other);
  }

  static int max(int one, int other) {
    return Math.max(one, other);
  }

  /*static*/ void print(Object value) {
    write(value + System.lineSeparator());
  }

  /*static*/ void print(int[] numbers) {
    print(Arrays.toString(Objects.requireNonNull(numbers)));
  }

  /*static*/ void print(boolean[] row) {
    print(new boolean[][] {row});
  }

  /** Prints the board in one piece, so that no other thread's line can come between the rows. */
  /*static*/ void print(boolean[][] board) {
    StringBuilder text = new StringBuilder();
    for (boolean[] row : board) {
      for (boolean cell : row) {
        text.append(cell ? 'X' : '.');
      }
      text.append(System.lineSeparator());
    }
    write(text.toString());
  }

  /*static*/ void write(String text) {
    lifeCalls++;
    System.out.print(text);
  }
}

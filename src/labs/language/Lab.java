// Made by `threadlife lab --java`. Run it with: java -ea Lab.java

import java.lang.management.*;
import java.lang.reflect.Field;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** A Lab object is one run. Each run has its own boards, locks and threads. */
public final class Lab {
  class Program {
    Program() throws Exception {}

// The lab's file begins here.
// The lab's file ends here.
  }

  static String[] START = {".X.", ".X.", ".X."};
  static int GENERATIONS = 1;
  static boolean TORUS = false;
  static String BORN = "3";
  static String SURVIVES = "23";
  static long RUNS = 1L;
  /** If true, the lab's prints are left out, and the last line is "failed K of N". */
  static boolean COUNTS_FAILURES = false;
  /** If true, the program is not meant to end, so a thread that keeps running is no failure. */
  static boolean GOES_ON_FOR_EVER = false;

  static int ROWS = START.length;
  static int COLUMNS = START[0].length();
  static int WORKERS = ROWS;

  boolean[][] grid = rightBoard(0);
  boolean[][] next = new boolean[ROWS][COLUMNS];
  int[][] tally = new int[ROWS][COLUMNS];
  Cell[] cells = new Cell[ROWS * COLUMNS];
  CyclicBarrier barrier = new CyclicBarrier(WORKERS);
  ReentrantLock lock = new ReentrantLock();
  ReentrantLock[] locks = new ReentrantLock[ROWS];

  static class Cell {
    final int row;
    final int column;
    Thread thread;

    Cell(int index) {
      row = index / COLUMNS;
      column = index % COLUMNS;
    }
  }

  // ---- Repeating the lab ----

  /** Java cannot kill a thread, so stuck threads pile up. The runs stop at this many. */
  static final int MOST_STUCK_THREADS = 2000;

  static long failures;
  static boolean hasSaidStillRunning;

  public static void main(String[] arguments) throws Exception {
    Lab.class.getClassLoader().setDefaultAssertionStatus(true);
    // After the first failure, a run that seems deadlocked is set aside, and judged at the end.
    List<Watchdog> setAside = new ArrayList<>();
    long runs = 0;
    while (runs < RUNS) {
      runs++;
      Watchdog watchdog = new Watchdog(new Lab(), runs);
      watchdog.lab.begin();
      Result result = watchdog.watch(failures == 0 ? SURE_LOOKS : QUICK_LOOKS);
      if (result == Result.DEADLOCK && failures > 0) {
        setAside.add(watchdog);
      } else {
        count(watchdog, result);
      }
      if (result != Result.RIGHT && runs < RUNS && !canGoOn(watchdog, result)) {
        break;
      }
    }
    for (int look = 0; look < SURE_LOOKS && !setAside.isEmpty(); look++) {
      Thread.sleep(LOOK_MILLISECONDS);
    }
    for (Watchdog watchdog : setAside) {
      count(watchdog, watchdog.isStillWaiting() ? Result.DEADLOCK : watchdog.watch(SURE_LOOKS));
    }
    if (COUNTS_FAILURES) {
      System.out.println("failed " + failures + " of " + runs);
    }
    if (failures > 0) {
      System.exit(1);
    }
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

  // ---- One run ----

  interface Task {
    void run() throws Exception;
  }

  final Set<Thread> liveThreads = ConcurrentHashMap.newKeySet();
  final AtomicInteger unfinished = new AtomicInteger();
  final CountDownLatch allFinished = new CountDownLatch(1);
  /** Opens when the check has passed, or when any thread has thrown. */
  final CountDownLatch over = new CountDownLatch(1);
  final AtomicReference<Throwable> thrown = new AtomicReference<>();
  final AtomicInteger atGate = new AtomicInteger();
  volatile Long gateOpensAt;
  volatile Program program;
  /** A sign of progress. Not volatile, since that could hide a data race in the program. */
  int lifeCalls;

  void begin() {
    Arrays.setAll(cells, Cell::new);
    Arrays.setAll(locks, row -> new ReentrantLock());
    newThread(() -> {
      Thread.currentThread().setName("lab");
      program = new Program();
      // The first threads start here.
      allFinished.await();
      // The check runs here.
      over.countDown();
    });
  }

  void startFirstThread(String name, int firstThreads, Task task) {
    start(() -> {
      Thread.currentThread().setName(name);
      waitAtGate(firstThreads);
      task.run();
    });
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

  Thread start(Task task) {
    unfinished.incrementAndGet();
    return newThread(() -> {
      task.run();
      if (unfinished.decrementAndGet() == 0) {
        allFinished.countDown();
      }
    });
  }

  Thread newThread(Task task) {
    Thread thread = new Thread(() -> {
      try {
        task.run();
      } catch (Throwable failure) {
        thrown.compareAndSet(null, failure);
        over.countDown();
      }
      liveThreads.remove(Thread.currentThread());
    });
    thread.setDaemon(true);
    liveThreads.add(thread);
    thread.start();
    return thread;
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

  boolean willLive(boolean[][] board, int row, int column) {
    lifeCalls++;
    return nextState(threeRows(board, row), column);
  }

  boolean willLive(boolean[][] board, Cell cell) {
    return willLive(board, cell.row, cell.column);
  }

  boolean[] nextRow(boolean[][] board, int row) {
    lifeCalls++;
    boolean[][] rows = threeRows(board, row);
    boolean[] result = new boolean[rows[1].length];
    for (int column = 0; column < result.length; column++) {
      result[column] = nextState(rows, column);
    }
    return result;
  }

  boolean[][] rightBoard(int generation) {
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

  int countLive(boolean[] row) {
    lifeCalls++;
    int live = 0;
    for (boolean cell : row) {
      live += cell ? 1 : 0;
    }
    return live;
  }

  int countLive(boolean[][] board) {
    return Arrays.stream(board).mapToInt(row -> countLive(row)).sum();
  }

  void swap(boolean[][] one, boolean[][] other) {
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

  boolean[][] copy(boolean[][] board) {
    lifeCalls++;
    return Arrays.stream(board).map(row -> row.clone()).toArray(boolean[][]::new);
  }

  int[] counts(boolean[] row) {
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

  void add(int[] to, int[] more) {
    lifeCalls++;
    if (to.length != more.length) {
      throw new IllegalArgumentException("add was given arrays of different lengths");
    }
    Arrays.setAll(to, index -> to[index] + more[index]);
  }

  boolean same(boolean[][] one, boolean[][] other) {
    return Arrays.deepEquals(one, other);
  }

  boolean same(boolean[] one, boolean[] other) {
    return Arrays.equals(one, other);
  }

  boolean same(int[] one, int[] other) {
    return Arrays.equals(one, other);
  }

  int differences(boolean[][] one, boolean[][] other) {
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

  void print(Object value) {
    write(value + System.lineSeparator());
  }

  void print(int[] numbers) {
    print(Arrays.toString(Objects.requireNonNull(numbers)));
  }

  void print(boolean[] row) {
    print(new boolean[][] {row});
  }

  /** Prints the board in one piece, so that no other thread's line can come between the rows. */
  void print(boolean[][] board) {
    StringBuilder text = new StringBuilder();
    for (boolean[] row : board) {
      for (boolean cell : row) {
        text.append(cell ? 'X' : '.');
      }
      text.append(System.lineSeparator());
    }
    write(text.toString());
  }

  void write(String text) {
    lifeCalls++;
    if (!COUNTS_FAILURES) {
      System.out.print(text);
    }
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

  /** Watches one run from outside. */
  static class Watchdog {
    static final ThreadMXBean JVM = ManagementFactory.getThreadMXBean();

    final Lab lab;
    final long number;
    Map<Thread, Long> lastWaits;
    String lastMemory;
    /** Each thread's processor time when the program last changed anything. */
    final Map<Thread, Long> timesAtChange = new HashMap<>();

    Watchdog(Lab lab, long number) {
      this.lab = lab;
      this.number = number;
    }

    Result watch(int looksForDeadlock) throws Exception {
      long began = System.nanoTime();
      int stillLooks = 0;
      for (long look = 1; !lab.over.await(LOOK_MILLISECONDS, TimeUnit.MILLISECONDS); look++) {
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
      return lab.thrown.get() == null ? Result.RIGHT : Result.THREW;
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
      for (Thread thread : lab.liveThreads) {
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
    boolean isSpinning() throws IllegalAccessException {
      String memory = memory();
      if (!memory.equals(lastMemory)) {
        lastMemory = memory;
        timesAtChange.clear();
      }
      long least = Long.MAX_VALUE;
      int running = 0;
      for (Thread thread : lab.liveThreads) {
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

    /** Returns, as text, all of the run that can be seen from outside. */
    String memory() throws IllegalAccessException {
      List<Object> values = new ArrayList<>(Arrays.<Object>asList(
          lab.grid, lab.next, lab.tally, lab.lock, lab.locks, lab.lifeCalls, lab.liveThreads));
      if (lab.program != null) {
        for (Field field : Program.class.getDeclaredFields()) {
          values.add(field.get(lab.program));
        }
      }
      return Arrays.deepToString(values.toArray());
    }

    /** Interrupts the threads of a failed run. Returns false if some still run after 5 s. */
    boolean stopThreads() throws InterruptedException {
      long began = System.nanoTime();
      lab.liveThreads.forEach(Thread::interrupt);
      while (!lab.liveThreads.stream().allMatch(Watchdog::isWaiting)) {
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
        lab.thrown.get().printStackTrace();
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
      for (Thread thread : lab.liveThreads) {
        for (StackTraceElement call : thread.getStackTrace()) {
          if (call.getClassName().equals(Program.class.getName())) {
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

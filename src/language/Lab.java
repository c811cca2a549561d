// Made by `threadlife lab --java`. Run it with: java -ea Lab.java

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class Lab {
  static class Program {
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
  static boolean[][] grid = rightBoard(0);
  static boolean[][] next = new boolean[ROWS][COLUMNS];
  static int[][] tally = new int[ROWS][COLUMNS];
  static Cell[] cells = new Cell[ROWS * COLUMNS];
  static CyclicBarrier barrier = new CyclicBarrier(WORKERS);
  static ReentrantLock lock = new ReentrantLock();
  static ReentrantLock[] locks = new ReentrantLock[ROWS];

  static final Queue<Thread> unjoined = new ConcurrentLinkedQueue<>();

  static class Cell {
    final int row;
    final int column;
    Thread thread;

    Cell(int index) {
      row = index / COLUMNS;
      column = index % COLUMNS;
    }
  }

  interface Task {
    void run() throws Exception;
  }

  public static void main(String[] arguments) throws Exception {
    Lab.class.getClassLoader().setDefaultAssertionStatus(true);
    Arrays.setAll(cells, Cell::new);
    Arrays.setAll(locks, row -> new ReentrantLock());
    Program program = new Program();
    // The first threads start here.
    joinAll();
    // The check runs here.
  }

  static Thread start(Task task) {
    Thread thread = new Thread(() -> {
      try {
        task.run();
      } catch (Throwable failure) {
        failure.printStackTrace();
        System.exit(1);
      }
    });
    unjoined.add(thread);
    thread.start();
    return thread;
  }

  /** After five seconds with one thread, says once where the threads are. */
  static void joinAll() throws InterruptedException {
    boolean hasSaid = false;
    while (!unjoined.isEmpty()) {
      unjoined.peek().join(5000);
      if (!unjoined.peek().isAlive()) {
        unjoined.remove();
      } else if (!hasSaid) {
        hasSaid = true;
        System.err.println("Still running after 5 s. Press Ctrl-C to stop it.");
        unjoined.stream().filter(Thread::isAlive).limit(10).forEach(Lab::sayWhere);
      }
    }
  }

  static void sayWhere(Thread thread) {
    for (StackTraceElement call : thread.getStackTrace()) {
      if (call.getClassName().equals("Lab$Program")) {
        System.err.printf("  %s is %s in %s, at Lab.java:%d%n",
            thread.getName(), thread.getState(), call.getMethodName(), call.getLineNumber());
        return;
      }
    }
  }

  /** The index that lies `offset` from `index`, or -1 beyond a dead edge. */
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

  static boolean willLive(boolean[][] board, int row, int column) {
    return nextState(threeRows(board, row), column);
  }

  static boolean willLive(boolean[][] board, Cell cell) {
    return willLive(board, cell.row, cell.column);
  }

  static boolean[] nextRow(boolean[][] board, int row) {
    boolean[][] rows = threeRows(board, row);
    boolean[] result = new boolean[rows[1].length];
    for (int column = 0; column < result.length; column++) {
      result[column] = nextState(rows, column);
    }
    return result;
  }

  static boolean[][] rightBoard(int generation) {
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

  static int countLive(boolean[] row) {
    int live = 0;
    for (boolean cell : row) {
      live += cell ? 1 : 0;
    }
    return live;
  }

  static int countLive(boolean[][] board) {
    return Arrays.stream(board).mapToInt(row -> countLive(row)).sum();
  }

  static void swap(boolean[][] one, boolean[][] other) {
    if (one.length != other.length) {
      throw new IllegalArgumentException("swap was given boards of different heights");
    }
    for (int row = 0; row < one.length; row++) {
      boolean[] kept = one[row];
      one[row] = other[row];
      other[row] = kept;
    }
  }

  static boolean[][] copy(boolean[][] board) {
    return Arrays.stream(board).map(row -> row.clone()).toArray(boolean[][]::new);
  }

  static int[] counts(boolean[] row) {
    int[] counts = new int[row.length];
    for (int column = 0; column < row.length; column++) {
      for (int right = -1; right <= 1; right++) {
        int c = beside(column, right, row.length);
        counts[column] += c >= 0 && row[c] ? 1 : 0;
      }
    }
    return counts;
  }

  static void add(int[] to, int[] more) {
    if (to.length != more.length) {
      throw new IllegalArgumentException("add was given arrays of different lengths");
    }
    Arrays.setAll(to, index -> to[index] + more[index]);
  }

  static boolean same(boolean[][] one, boolean[][] other) {
    return Arrays.deepEquals(one, other);
  }

  static boolean same(boolean[] one, boolean[] other) {
    return Arrays.equals(one, other);
  }

  static boolean same(int[] one, int[] other) {
    return Arrays.equals(one, other);
  }

  static int differences(boolean[][] one, boolean[][] other) {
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

  static void print(Object value) {
    System.out.println(value);
  }

  static void print(int[] numbers) {
    print(Arrays.toString(Objects.requireNonNull(numbers)));
  }

  static void print(boolean[] row) {
    print(new boolean[][] {row});
  }

  /** All at once, so that no other thread's line can come between the rows. */
  static void print(boolean[][] board) {
    StringBuilder text = new StringBuilder();
    for (boolean[] row : board) {
      for (boolean cell : row) {
        text.append(cell ? 'X' : '.');
      }
      text.append(System.lineSeparator());
    }
    System.out.print(text);
  }
}

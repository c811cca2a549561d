/** The names for Life, which a program uses without a class's name. A field exists only if the program uses it. */
final class Life {
  public static final int ROWS = rows();
  public static final int COLUMNS = columns();
  public static final int WORKERS = rows();
  public static final int GENERATIONS = generations();
  public static final boolean TORUS = isTorus();

  public static boolean[][] grid = rightBoard(0);
  public static boolean[][] next = new boolean[rows()][columns()];
  public static final int[][] tally = new int[rows()][columns()];
  public static final Cell[] cells = allCells();
  public static final CyclicBarrier barrier = new CyclicBarrier(rows());
  public static final ReentrantLock lock = new ReentrantLock();
  public static final ReentrantLock[] locks = lockForEachRow();

  private static native int rows();
  private static native int columns();
  private static native int generations();
  private static native boolean isTorus();

  private static Cell[] allCells() {
    Cell[] all = new Cell[rows() * columns()];
    for (int i = 0; i < all.length; i++) all[i] = new Cell(i / columns(), i % columns());
    return all;
  }

  private static ReentrantLock[] lockForEachRow() {
    ReentrantLock[] all = new ReentrantLock[rows()];
    for (int row = 0; row < all.length; row++) all[row] = new ReentrantLock();
    return all;
  }

  public static Thread start(Runnable task) {
    step(null);
    Thread thread = new Thread(task, "a thread");
    thread.launch(task, null);
    return thread;
  }

  public static native int countLive(boolean[] row);
  public static native int countLive(boolean[][] board);
  public static native boolean willLive(boolean[][] board, int row, int column);
  public static native boolean[] nextRow(boolean[][] board, int row);
  public static native void swap(boolean[][] one, boolean[][] other);
  public static native boolean[][] copy(boolean[][] board);
  public static native int[] counts(boolean[] row);
  public static native boolean[][] rightBoard(int generation);
  public static native boolean same(boolean[][] one, boolean[][] other);
  public static native boolean same(boolean[] one, boolean[] other);
  public static native boolean same(int[] one, int[] other);
  public static native int differences(boolean[][] one, boolean[][] other);
  private static native int[] sum(int[] to, int[] more);
  private static native void storeSum(int[] to, int[] sums);
  private static native void printInts(int[] numbers);
  private static native void printRow(boolean[] row);
  private static native void printBoard(boolean[][] board);

  public static boolean willLive(boolean[][] board, Cell cell) { return willLive(board, cell.row, cell.column); }
  public static void add(int[] to, int[] more) { storeSum(to, sum(to, more)); }
  public static int min(int a, int b) { return a < b ? a : b; }
  public static int max(int a, int b) { return a > b ? a : b; }
  public static void print(Object value) { printText(String.valueOf(value), true); }
  public static void print(int[] numbers) { printInts(numbers); }
  public static void print(boolean[] row) { printRow(row); }
  public static void print(boolean[][] board) { printBoard(board); }
}

@Shown("r{row}c{column}")
public final class Cell {
  public final int row;
  public final int column;
  public Thread thread;

  Cell(int row, int column) {
    this.row = row;
    this.column = column;
  }
}

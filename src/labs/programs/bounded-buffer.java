// question: Whom does notify wake?
// board: glider 3x3
// parallel: nextRow
// goal: make it deadlock
// goal-met: deadlock
//+ // fix: notifyAll wakes every thread that waits, so one that can go on is among them.
//
// Each worker makes a board that shows only its own row of the next generation.
// It hands that to main, the printer, through a buffer that holds one board.

boolean[][] slot;
int live;

void main() {
  for (int row = 0; row < WORKERS; row++) {
    int mine = row;
    start(() -> work(mine));
  }
  for (int n = 0; n < WORKERS; n++) {
    boolean[][] board = take();
    print(board); live += countLive(board);
  }
}

void work(int row) {
  boolean[][] board = new boolean[ROWS][COLUMNS];
  board[row] = nextRow(grid, row);
  put(board);
}

synchronized void put(boolean[][] board) {
  while (slot != null) wait();
  slot = board;
  notify(); //-
  //+ notifyAll();
}

synchronized boolean[][] take() {
  while (slot == null) wait();
  boolean[][] board = slot;
  slot = null;
  notify(); //-
  //+ notifyAll();
  return board;
}

void check() {
  assert live == countLive(rightBoard(1));
}

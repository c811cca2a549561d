// question: Can two locks be worse than one?
// board: blinker 3x3 torus
// parallel: add
// goal: make it deadlock
// goal-met: deadlock
//+ // fix: Every worker takes its two locks in the same order: the lower number first.
//
// Each worker takes the border below its row, and adds the live neighbours
// across it into the tallies of both rows. Each row's tallies have a lock. On a
// torus, the first row is below the last.

void work(int row) {
  if (row == ROWS - 1 && !TORUS) return;
  int below = (row + 1) % ROWS;
  locks[row].lock(); //-
  locks[below].lock(); //-
  //+ locks[min(row, below)].lock();
  //+ locks[max(row, below)].lock();
  add(tally[row], counts(grid[below]));
  add(tally[below], counts(grid[row]));
  locks[below].unlock();
  locks[row].unlock();
}

void check() {
  boolean[][] board = rightBoard(0);
  for (int row = 0; row < ROWS; row++) {
    int[] right = new int[COLUMNS];
    if (TORUS || row > 0) add(right, counts(board[(row + ROWS - 1) % ROWS]));
    if (TORUS || row < ROWS - 1) add(right, counts(board[(row + 1) % ROWS]));
    assert same(tally[row], right) : "row " + row;
  }
}

// question: Is one barrier in a generation enough?
// board: blinker 3x3
// generations: 2
// parallel: nextRow
// goal: make a worker compute a wrong row
// goal-met: wrong
//+ // fix: A second barrier keeps every worker from reading grid until all have copied.
//
// A worker for each row computes it into next, waits until all have done so,
// and copies it into grid.

CyclicBarrier barrier = new CyclicBarrier(WORKERS);

void work(int row) {
  for (int g = 0; g < GENERATIONS; g++) {
    next[row] = nextRow(grid, row);
    assert same(next[row], rightBoard(g + 1)[row]);
    barrier.await();
    grid[row] = next[row];
    //+ barrier.await();
  }
}

void check() {
  assert same(grid, rightBoard(GENERATIONS));
}

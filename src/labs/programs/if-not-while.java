// question: What does it mean when wait returns?
// board: blinker 3x2
// generations: 1
// spurious: 1
// parallel: nextRow
// goal: make a worker compute a wrong row
// goal-met: wrong
//+ // fix: A worker that wakes looks at the round again, and waits if it is the same.
//
// The workers meet at a barrier made from a monitor. As Java allows, wait can
// return with no notify: here, once for each worker, when it is stepped.

int count, round;

void work(int row) {
  for (int g = 0; g < GENERATIONS; g++) {
    next[row] = nextRow(grid, row);
    assert same(next[row], rightBoard(g + 1)[row]);
    await();
    grid[row] = next[row];
    await();
  }
}

synchronized void await() {
  int mine = round;
  if (++count == WORKERS) {
    count = 0; round++;
    notifyAll();
  }
  if (round == mine) { //-
  //+ while (round == mine) {
    wait();
  }
}

void check() {
  assert same(grid, rightBoard(GENERATIONS));
}

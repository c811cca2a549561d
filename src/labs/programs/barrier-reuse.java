// question: Can a barrier be used twice?
// board: blinker 3x2
// generations: 1
// parallel: nextRow
// goal: make it deadlock
// goal-met: deadlock
//+ // fix: A worker waits for the round to change, which no later arrival can undo.
//
// The workers meet at a barrier made from a monitor and one count. Its wait is
// in a loop, and no thread wakes spuriously.

int count;
//+ int round;

void work(int row) {
  for (int g = 0; g < GENERATIONS; g++) {
    next[row] = nextRow(grid, row);
    await();
    grid[row] = next[row];
    await();
  }
}

synchronized void await() {
  //+ int mine = round;
  if (++count == WORKERS) {
    count = 0;
    //+ round++;
    notifyAll();
  }
  while (count != 0) { //-
  //+ while (round == mine) {
    wait();
  }
}

void check() {
  assert same(grid, rightBoard(GENERATIONS));
}

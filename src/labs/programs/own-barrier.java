// question: Can you build a barrier from semaphores?
// board: blinker 3x2
// generations: 1
// parallel: nextRow
// goal: make it deadlock
// goal-met: deadlock
//+ // fix: There are two gates. No one passes the second until all are through the first.
//
// The last worker to arrive at the barrier releases a permit for each worker.

Semaphore mutex = new Semaphore(1);
Semaphore gate = new Semaphore(0);
//+ Semaphore exit = new Semaphore(0);
int count;

void work(int row) {
  for (int g = 0; g < GENERATIONS; g++) {
    next[row] = nextRow(grid, row);
    await();
    grid[row] = next[row];
    await();
  }
}

void await() {
  mutex.acquire();
  if (++count == WORKERS) {
    count = 0; //-
    gate.release(WORKERS);
  }
  mutex.release();
  gate.acquire();
  //+ mutex.acquire();
  //+ if (--count == 0) {
  //+   exit.release(WORKERS);
  //+ }
  //+ mutex.release();
  //+ exit.acquire();
}

void check() {
  assert same(grid, rightBoard(GENERATIONS));
}

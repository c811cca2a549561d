// question: Do two atomic calls make one?
// board: glider 3x3
// parallel: countLive
// goal: make `most` come out as 1
// goal-met: most.get() == 1
//+ // fix: compareAndSet writes only if nothing has changed since the look.
//
// A worker for each row counts its live cells, and raises `most` if its row is
// the fullest so far. Every call on an AtomicInteger is atomic.

AtomicInteger most = new AtomicInteger(0);

void work(int row) {
  int mine = countLive(grid[row]);
  if (mine > most.get()) { //-
    most.set(mine); //-
  //+ int seen = most.get();
  //+ while (mine > seen) {
  //+   if (most.compareAndSet(seen, mine)) break;
  //+   seen = most.get();
  }
}

void check() {
  int right = 0;
  for (boolean[] row : rightBoard(0)) {
    right = max(right, countLive(row));
  }
  assert most.get() == right;
}

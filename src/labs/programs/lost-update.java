// question: What can go wrong with one +=?
// board: glider 3x3
// parallel: countLive
// goal: make the population come out as 1
// goal-met: population == 1
//+ // fix: A lock lets only one worker at a time be between its read and its write.
//
// A worker for each row adds that row's live cells to one count. The line with
// += is two steps: it reads population, and then writes it.

int population;
//+ ReentrantLock lock = new ReentrantLock();

void work(int row) {
  int mine = countLive(grid[row]);
  //+ lock.lock();
  population += mine;
  //+ lock.unlock();
}

void check() {
  assert population == countLive(rightBoard(0));
}

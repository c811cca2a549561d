// question: Can a right program waste its threads?
// board: block 2x2
// generations: 1
// parallel: willLive
// goal: see whether two cells can be at work at once
//+ // fix: One loop starts all the threads, and a second one joins them.
//
// In each generation, main starts and joins a thread for each cell. A Cell has
// a field `thread`, in which its thread can be kept.

void cell(Cell c) {
  boolean lives = willLive(grid, c);
  next[c.row][c.column] = lives;
}

void main() {
  for (int g = 0; g < GENERATIONS; g++) {
    for (Cell c : cells) {
      Thread t = start(() -> cell(c)); //-
      t.join(); //-
      //+ c.thread = start(() -> cell(c));
    }
    //+ for (Cell c : cells) {
    //+   c.thread.join();
    //+ }
    swap(grid, next);
  }
  print(grid);
}

void check() {
  assert same(grid, rightBoard(GENERATIONS));
}

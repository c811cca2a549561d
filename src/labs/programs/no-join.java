// question: When is a thread done?
// board: block 2x2
// generations: 1
// parallel: willLive
// goal: end with exactly one wrong cell
// goal-met: differences(grid, rightBoard(GENERATIONS)) == 1
//+ // fix: Before the swap, main joins every thread that it has started.
//
// In each generation, main starts a thread for each cell, and then swaps the
// boards. A Cell has a field `thread`, in which its thread can be kept.

void cell(Cell c) {
  boolean lives = willLive(grid, c);
  next[c.row][c.column] = lives;
}

void main() {
  for (int g = 0; g < GENERATIONS; g++) {
    for (Cell c : cells) {
      start(() -> cell(c)); //-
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

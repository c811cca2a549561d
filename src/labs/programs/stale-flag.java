// question: Can a program be wrong if no schedule fails?
// board: glider 3x3
// generations: 1
// parallel: countLive
// goal: see whether the helper can miss the flag
//+ // fix: A write to a volatile field happens before every later read of it.
//
// A helper waits for main to finish the board. Then it counts the top row,
// while main counts the others.

boolean ready; //-
//+ volatile boolean ready;
int top, rest;

void main() {
  start(() -> helper());
  for (int g = 0; g < GENERATIONS; g++) {
    for (int row = 0; row < ROWS; row++) {
      next[row] = nextRow(grid, row);
    }
    swap(grid, next);
  }
  ready = true;
  for (int row = 1; row < ROWS; row++) {
    rest += countLive(grid[row]);
  }
}

void helper() {
  while (!ready) { }
  top = countLive(grid[0]);
}

void check() {
  assert top + rest == countLive(rightBoard(GENERATIONS));
}

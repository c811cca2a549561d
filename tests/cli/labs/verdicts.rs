//! Repairs as students write them, each with the verdict that it deserves.

use super::repairs::{ADD, judged, source};

/// The source that the student starts from, the verdict, and the student's edits.
#[rustfmt::skip]
const REPAIRS: &[(&str, &str, &[[&str; 2]])] = &[
    ("lost-update", "mended", &[[ADD, "synchronized (this) { population += mine; }"]]),
    ("lost-update", "mended", &[["int population;", "AtomicInteger population = new AtomicInteger();"], [ADD, "population.addAndGet(mine);"]]),
    ("lost-update", "serial", &[["void work", "synchronized void work"]]),
    ("lost-update", "serial", &[["void work(int row) {", "void main() { for (int r = 0; r < ROWS; r++) work(r); }\nvoid work(int row) {"]]),
    ("lost-update", "fails", &[["int population;", "volatile int population;"]]),
    ("lost-update", "fails", &[[ADD, "synchronized (new Object()) { population += mine; }"]]),
    ("lost-update", "fails", &[[ADD, "lock.lock(); population += mine;"]]),
    ("lost-update", "fails", &[[ADD, "if (row == 0) population = 5;"]]),
    ("lost-update", "fails", &[["assert population ==", "assert 0 <="], ["// parallel: countLive", ""]]),
    ("lost-update", "fails", &[["int population;", "int population; int countLive(Object any) { return 0; }"]]),
    ("lost-update", "invalid", &[["population", "total"]]),
    ("lost-update", "invalid", &[[ADD, "if (row == 0) population = countLive(rightBoard(0));"]]),
    ("lost-update", "invalid", &[[ADD, "population += mine"]]),
    ("lost-update", "too-big", &[[ADD, "work(row);"]]),
    ("no-join", "serial", &[["start(() -> cell(c));", "start(() -> cell(c)).join();"]]),
    ("lock-order", "serial", &[["locks[row].lock();", "lock.lock();"], ["locks[row].unlock();", "lock.unlock();"]]),
    ("lock-order", "fails", &[["locks[row].lock();", "if (row == 2) locks[below].lock(); locks[row].lock();"], ["locks[row].unlock();", "locks[row].unlock(); if (row == 2) locks[below].unlock();"]]),
    ("lock-order", "mended", &[["locks[below].lock();", "while (!locks[below].tryLock()) { locks[row].unlock(); locks[row].lock(); }"]]),
    ("if-not-while", "fails", &[["// spurious: 1", ""]]),
    ("check-then-act", "mended", &[["if (mine > most.get()) {", "synchronized (this) { if (mine > most.get())"]]),
    ("stale-flag", "fails", &[["boolean ready;", "volatile boolean ready;"], ["ready = true;", ""]]),
    ("own-barrier", "fails", &[["gate.release(WORKERS);", "gate.release(2);"]]),
    ("bounded-buffer", "mended", &[
        ["synchronized ", ""],
        ["int live;", "int live; Semaphore room = new Semaphore(1), items = new Semaphore(0);"],
        ["while (slot != null) wait();", "room.acquire();"],
        ["while (slot == null) wait();", "items.acquire();"],
        ["board;\n  notify();", "board;\n  items.release();"],
        ["notify();", "room.release();"],
    ]),
    // Java as people write it.
    ("lost-update", "mended", &[
        ["int population;", "import java.util.*;\npublic class Count {\nprivate int population;\nprivate final Object guard = new Object();"],
        ["void work", "public void work"],
        [ADD, "synchronized (guard) { this.population += mine; }\nSystem.out.println(Thread.currentThread().getName());"],
        ["(0));\n}", "(0));\n}\n}"],
    ]),
    ("lost-update", "fails", &[["int population;", "Integer population = 0;"], [ADD, "synchronized (population) { population += mine; }"]]),
    ("lost-update", "mended", &[
        ["int population;", "int population; private final Lock guard = new ReentrantLock(true);"],
        [ADD, "try { guard.lockInterruptibly(); try { population += mine; } finally { guard.unlock(); } }\ncatch (InterruptedException e) { e.printStackTrace(); }"],
    ]),
    ("lost-update", "fails", &[[ADD, "if (lock.tryLock(1, TimeUnit.SECONDS)) { population += mine; lock.unlock(); }"]]),
    ("no-join", "mended", &[
        ["    for (Cell c : cells) {", "List<Thread> threads = new ArrayList<>();\nfor (Cell c : cells) {"],
        ["start(() -> cell(c));", "Thread t = new Thread(new Runnable() { @Override public void run() { cell(c); } }); threads.add(t); t.start();"],
        ["swap(", "for (Thread t : threads) t.join();\nswap("],
    ]),
    ("no-join", "fails", &[["swap(", "Thread.sleep(1000);\nswap("]]),
    ("no-join", "mended", &[POOL, ["start(", "pool.execute("], ["swap(", "pool.shutdown(); pool.awaitTermination(5, TimeUnit.SECONDS);\nswap("]]),
    ("no-join", "fails", &[POOL, ["start(", "pool.execute("], ["swap(", "pool.shutdown(); pool.awaitTermination(1, TimeUnit.NANOSECONDS);\nswap("]]),
    ("no-join", "fails", &[POOL, ["start(", "pool.execute("], ["swap(", "pool.shutdown();\nswap("]]),
    // Mistakes that only another board shows.
    ("no-join --fixed", "fails", &[["g < GENERATIONS", "g < 1"]]),
    ("no-join --fixed", "fails", &[["next[c.row][c.column] = lives;", "if (lives) next[c.row][c.column] = true;"]]),
    ("no-join --fixed", "fails", &[["for (Cell c : cells) {\n      c.thread.join();", "for (int n = 0; n < ROWS * 2; n++) {\n cells[n].thread.join();"]]),
    ("check-then-act --fixed", "fails", &[["while (mine > seen)", "for (int n = 0; n < 2 && mine > seen; n++)"]]),
    ("check-then-act", "fails", &[["mine > most.get()", "mine >= 2"], ["most.set(mine)", "most.set(3)"]]),
    ("lost-update --fixed", "fails", &[["lock.lock();", "lock.lock(); if (mine == 0) return;"]]),
    ("check-then-act --fixed", "fails", &[["while (mine > seen)", "for (int n = 0; n < 4 && mine > seen; n++)"]]),
    ("check-then-act --fixed", "fails", &[["while (mine > seen)", "for (int n = 0; n < 5 && mine > seen; n++)"]]),
    ("check-then-act --fixed", "fails", &[["AtomicInteger(0)", "AtomicInteger(1)"]]),
    ("lost-update", "fails", &[["int population;", "AtomicInteger population = new AtomicInteger();"], [ADD, "for (int n = 0; n < 7; n++) { int old = population.get(); if (population.compareAndSet(old, old + mine)) break; }"]]),
    ("own-barrier --fixed", "fails", &[["int count;", "int count; int[] rounds = new int[50];"], ["    grid[row] = next[row];", "grid[row] = next[row]; int unused = rounds[g];"]]),
    // Right repairs with many states.
    ("stale-flag --fixed", "mended", &[["while (!ready) { }", "int spins = 0; while (!ready) spins++; print(spins + \" spins\");"]]),
    ("barrier-reuse --fixed", "mended", &[["int count;", "int count, wakes;"], [" wait();", " wait(); wakes += 1;"]]),
    ("stale-flag --fixed", "fails", &[["while (!ready) { }", "int spins = 0; while (!ready && spins < 9) spins++;"]]),
    ("lost-update --fixed", "mended", &[["void work(int row) {", "void main() { for (Cell c : cells) start(() -> one(c)); }\nvoid one(Cell c) {"], ["countLive(grid[row])", "grid[c.row][c.column] ? 1 : 0"]]),
    // Spurious wake-ups.
    ("bounded-buffer --fixed", "fails", &[["while (slot == null)", "if (slot == null)"]]),
    ("barrier-reuse --fixed", "fails", &[["while (round", "if (round"]]),
    ("if-not-while", "fails", &[[" wait();", " wait(); if (round == mine) wait(); if (round == mine) wait();"]]),
    ("if-not-while --fixed", "fails", &[["notifyAll();", ""]]),
    ("if-not-while --fixed", "mended", &[[" wait();", "print(\"waiting\"); wait();"]]),
    // Copying the answer.
    ("one-barrier --fixed", "invalid", &[["grid[row] = next[row];", "assert (grid[row] = rightBoard(g + 1)[row]) != null;"]]),
    ("lost-update --fixed", "invalid", &[[ADD, "assert (mine = countLive(rightBoard(0))) >= 0; population = mine;"]]),
    ("lost-update --fixed", "invalid", &[[ADD, "assert keep(countLive(rightBoard(0)));"], ["void work", "boolean keep(int n) { return set(n); } boolean set(int n) { population = n; return true; } void work"]]),
    ("lost-update --fixed", "invalid", &[[ADD, "for (int c = 0; c < COLUMNS; c++) assert !rightBoard(0)[row][c] || ++population > 0;"]]),
    ("one-barrier --fixed", "invalid", &[["assert same(next[row], ", "assert fill(next[row], "], ["void work", "boolean fill(boolean[] to, boolean[] from) { boolean[] a = new boolean[1]; a = to; a[0] = from[0]; return true; } void work"]]),
    ("one-barrier --fixed", "mended", &[["same(next[row], ", "same(ownRow(row), "], ["void work", OWN_ROW]]),
    // The work is judged, and not the name of a call.
    ("lost-update --fixed", "serial", &[[ADD, "population += countLive(grid[row]);"]]),
    ("lost-update --fixed", "serial", &[[ADD, "if (row == 0) population = countLive(grid);"]]),
    ("lost-update", "serial", &[[ADD, "if (row == 0) population = countLive(copy(grid));"]]),
    ("lost-update --fixed", "mended", &[["= countLive(grid[row]);", "= 0;\nfor (boolean cell : grid[row]) if (cell) mine++;"]]),
    ("lost-update --fixed", "mended", &[["countLive(grid[row]);", "countLive(grid[row]); assert mine <= countLive(grid);"]]),
    ("one-barrier --fixed", "mended", &[["= nextRow(grid, row)", "= ownRow(row)"], ["void work", OWN_ROW]]),
    ("one-barrier --fixed", "serial", &[["next[row] = nextRow(grid, row);", "nextRow(grid, row); synchronized (this) { next[row] = ownRow(row); }"], ["void work", OWN_ROW]]),
    ("bounded-buffer --fixed", "serial", &[["board[row] = nextRow(grid, row);", "synchronized (lock) { board[row] = nextRow(grid, row); }"]]),
    ("stale-flag --fixed", "serial", &[["int row = 1", "int row = 0"], ["top = countLive", "countLive"]]),
    ("stale-flag --fixed", "mended", &[["swap(grid, next);", "for (Cell c : cells) grid[c.row][c.column] = next[c.row][c.column];"]]),
    ("lock-order", "serial", &[["locks[row].lock();", "add(new int[COLUMNS], counts(grid[row])); lock.lock();"], ["locks[row].unlock();", "lock.unlock();"]]),
    ("lost-update --fixed", "mended", &[[ADD, "population += mine; print(\"of \" + countLive(grid));"]]),
    ("no-join --fixed", "serial", &[["c.thread = start(() -> cell(c));", "c.thread = start(() -> cell(c)); if (c != cells[0]) c.thread.join();"]]),
    ("no-join --fixed", "mended", &[
        ["    for (Cell c : cells) {\n      c.thread = start", "for (Cell c : cells) padded[c.row + 1][c.column + 1] = grid[c.row][c.column] ? 1 : 0;\nfor (Cell c : cells) { c.thread = start"],
        ["void cell(", "int[][] padded = new int[ROWS + 2][COLUMNS + 2];\nvoid cell("],
        ["boolean lives = willLive(grid, c);", "int n = 0; for (int i = 0; i < 9; i++) n += padded[c.row + i / 3][c.column + i % 3]; boolean lives = n == 3 || n + padded[c.row + 1][c.column + 1] * 9 == 13;"],
    ]),
    ("lock-order", "serial", &[["  if (row == ROWS - 1", "tally[row] = new int[COLUMNS]; barrier.await(); if (row == ROWS - 1"], ["locks[row].lock();", "lock.lock();"], ["locks[row].unlock();", "lock.unlock();"]]),
    ("lock-order --fixed", "mended", &[["add(", "plus("], ["void work", "void plus(int[] to, int[] more) { for (int c = 0; c < COLUMNS; c++) to[c] += more[c]; } void work"]]),
];

const POOL: [&str; 2] = [
    "    for (Cell c : cells) {",
    "ExecutorService pool = Executors.newFixedThreadPool(2);\nfor (Cell c : cells) {",
];

const OWN_ROW: &str = "boolean[] ownRow(int row) {
  boolean[] made = new boolean[COLUMNS];
  for (int column = 0; column < COLUMNS; column++) {
    int live = 0;
    for (int r = max(0, row - 1); r <= min(ROWS - 1, row + 1); r++)
      for (int c = max(0, column - 1); c <= min(COLUMNS - 1, column + 1); c++)
        if (grid[r][c]) live++;
    made[column] = live == 3 || (live == 4 && grid[row][column]);
  }
  return made;
}
void work";

#[test]
fn students_repairs_get_the_first_verdict_that_applies() {
    let mut false_marks = Vec::new();
    for &(name, verdict, edits) in REPAIRS {
        let mut text = source(name);
        for [old, new] in edits {
            assert!(text.contains(old), "{name}: {old}");
            text = text.replace(old, new);
        }
        let judgement = judged(name.trim_end_matches(" --fixed"), &text);
        if judgement["verdict"] != verdict {
            false_marks.push(format!("{edits:?} should be {verdict}: {judgement}"));
        }
    }
    assert!(false_marks.is_empty(), "{}", false_marks.join("\n"));
}

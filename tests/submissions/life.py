"""Usage: life.py cells|rows|pool BOARD GENERATIONS. There is a thread for each cell, or four."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

WORKERS = 4

grid = [list(row) for row in Path(sys.argv[2]).read_text().split()]
following = [row[:] for row in grid]
height, width = len(grid), len(grid[0])
generations = int(sys.argv[3])
finished = threading.Semaphore(0)
barrier = threading.Barrier(WORKERS)


def compute(row, column):
    count = 0
    for r in (row - 1, row, row + 1):
        for c in (column - 1, column, column + 1):
            if 0 <= r < height and 0 <= c < width and (r, c) != (row, column):
                count += grid[r][c] == "X"
    lives = count == 3 or (count == 2 and grid[row][column] == "X")
    following[row][column] = "X" if lives else "O"


def cell(row, column):
    compute(row, column)
    finished.release()


def run_cells():
    global grid, following
    for _ in range(generations):
        places = [(row, column) for row in range(height) for column in range(width)]
        threads = [threading.Thread(target=cell, args=place) for place in places]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        grid, following = following, grid


def work(number):
    rows = range(number * height // WORKERS, (number + 1) * height // WORKERS)
    for _ in range(generations):
        for row in rows:
            for column in range(width):
                compute(row, column)
        barrier.wait()
        for row in rows:
            grid[row][:] = following[row]
        barrier.wait()  # copied


def run_rows():
    workers = [threading.Thread(target=work, args=(number,)) for number in range(WORKERS)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()


def run_pool():
    global grid, following
    with ThreadPoolExecutor() as pool:
        for _ in range(generations):
            places = [(row, column) for row in range(height) for column in range(width)]
            for future in [pool.submit(compute, *place) for place in places]:
                future.result()
            grid, following = following, grid


{"cells": run_cells, "rows": run_rows, "pool": run_pool}[sys.argv[1]]()
for line in grid:
    print("".join(line))

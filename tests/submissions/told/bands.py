"""Usage: bands.py BOARD GENERATIONS ROWS COLUMNS THREADS, with a band of rows for each thread."""

import sys
import threading
from pathlib import Path

generations, rows, columns, threads = map(int, sys.argv[2:])
grid = [mark == "X" for mark in Path(sys.argv[1]).read_text() if mark != "\n"] + [False] * 1600
following = [False] * len(grid)


def is_live(row, column):
    return row >= 0 and row < rows and 0 <= column < columns and grid[row * columns + column]


def work(number):
    for row in range(number * rows // threads, (number + 1) * rows // threads):
        for column in range(columns):
            count = sum(is_live(row + i // 3 - 1, column + i % 3 - 1) for i in range(9) if i != 4)
            following[row * columns + column] = count == 3 or (count == 2 and is_live(row, column))


for _ in range(generations):
    workers = [threading.Thread(target=work, args=(number,)) for number in range(threads)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    grid, following = following, grid
for row in range(rows):
    print("".join("X" if is_live(row, column) else "O" for column in range(columns)))

/* Usage: bands BOARD GENERATIONS ROWS COLUMNS THREADS, with a band of rows for each thread. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CELLS = 1600, MOST_THREADS = 16 };

static char boards[2][MOST_CELLS];
static char *grid = boards[0];
static char *next = boards[1];
static int rows, columns, threads;

static int is_live(int row, int column) {
    return row >= 0 && row < rows && column >= 0 && column < columns && grid[row * columns + column];
}

static void *work(void *argument) {
    int number = (long)argument;
    for (int row = number * rows / threads; row < (number + 1) * rows / threads; row++) {
        for (int column = 0; column < columns; column++) {
            int count = -is_live(row, column);
            for (int i = 0; i < 9; i++) count += is_live(row + i / 3 - 1, column + i % 3 - 1);
            next[row * columns + column] = count == 3 || (count == 2 && is_live(row, column));
        }
    }
    return NULL;
}

int main(int argc, char **argv) {
    FILE *file = argc == 6 ? fopen(argv[1], "r") : NULL;
    if (!file) return 1;
    int generations = atoi(argv[2]);
    rows = atoi(argv[3]);
    columns = atoi(argv[4]);
    threads = atoi(argv[5]);
    for (int i = 0; i < rows * columns; i++) {
        char mark;
        if (fscanf(file, " %c", &mark) != 1) return 1;
        grid[i] = mark == 'X';
    }
    for (int generation = 0; generation < generations; generation++) {
        pthread_t workers[MOST_THREADS];
        for (long i = 0; i < threads; i++) pthread_create(&workers[i], NULL, work, (void *)i);
        for (int i = 0; i < threads; i++) pthread_join(workers[i], NULL);
        char *old = grid;
        grid = next;
        next = old;
    }
    for (int i = 0; i < rows * columns; i++) {
        printf("%s%s", grid[i] ? "X" : "O", (i + 1) % columns ? "" : "\n");
    }
    return 0;
}

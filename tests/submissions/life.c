/* Usage: life cells|rows BOARD GENERATIONS, for a thread for each cell, or four with a barrier. */
#include <assert.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 20, CELLS = SIDE * SIDE, WORKERS = 4 };

static char boards[2][SIDE][SIDE + 1];
static char (*grid)[SIDE + 1] = boards[0];
static char (*next)[SIDE + 1] = boards[1];
static int generations;
static sem_t finished;
static pthread_barrier_t barrier;

static void compute(int row, int column) {
    int count = 0;
    for (int r = row - 1; r <= row + 1; r++) {
        for (int c = column - 1; c <= column + 1; c++) {
            if (r < 0 || r >= SIDE || c < 0 || c >= SIDE) continue;
            count += (r != row || c != column) && grid[r][c] == 'X';
        }
    }
    next[row][column] = count == 3 || (count == 2 && grid[row][column] == 'X') ? 'X' : 'O';
}

static void *cell(void *number) {
    compute((long)number / SIDE, (long)number % SIDE); sem_post(&finished);
    return NULL;
}

static void run_cells(void) {
    pthread_t threads[CELLS];
    sem_init(&finished, 0, 0);
    for (int generation = 0; generation < generations; generation++) {
        for (long i = 0; i < CELLS; i++) pthread_create(&threads[i], NULL, cell, (void *)i);
        for (int i = 0; i < CELLS; i++) pthread_join(threads[i], NULL);
        void *old = grid; grid = next; next = old;
    }
}

static void *worker(void *number) {
    int first = (long)number * SIDE / WORKERS;
    int end = first + SIDE / WORKERS;
    for (int generation = 0; generation < generations; generation++) {
        for (int i = first * SIDE; i < end * SIDE; i++) compute(i / SIDE, i % SIDE);
        pthread_barrier_wait(&barrier);
        memcpy(grid[first], next[first], (end - first) * sizeof grid[0]);
        pthread_barrier_wait(&barrier); // copied
    }
    return NULL;
}

static void run_rows(void) {
    pthread_t threads[WORKERS];
    pthread_barrier_init(&barrier, NULL, WORKERS);
    for (long i = 0; i < WORKERS; i++) pthread_create(&threads[i], NULL, worker, (void *)i);
    for (int i = 0; i < WORKERS; i++) pthread_join(threads[i], NULL);
}

int main(int argc, char **argv) {
    assert(argc == 4);
    FILE *file = fopen(argv[2], "r");
    for (int row = 0; row < SIDE; row++) {
        if (!file || fscanf(file, "%20s", grid[row]) != 1) return 1;
    }
    memcpy(next, grid, sizeof boards[0]);
    generations = atoi(argv[3]);
    if (strcmp(argv[1], "cells") == 0) run_cells(); else run_rows();
    for (int row = 0; row < SIDE; row++) puts(grid[row]);
    return 0;
}

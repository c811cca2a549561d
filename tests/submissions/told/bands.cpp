// Usage: bands BOARD GENERATIONS ROWS COLUMNS THREADS, with long-lived threads and a barrier.
#include <barrier>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

static std::vector<char> grid, next;
static int rows, columns, threads;

static bool is_live(int row, int column) {
    return row >= 0 && row < rows && column >= 0 && column < columns && grid[row * columns + column];
}

static void compute(int number) {
    for (int row = number * rows / threads; row < (number + 1) * rows / threads; row++) {
        for (int column = 0; column < columns; column++) {
            int count = -is_live(row, column);
            for (int i = 0; i < 9; i++) count += is_live(row + i / 3 - 1, column + i % 3 - 1);
            next[row * columns + column] = count == 3 || (count == 2 && is_live(row, column));
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 6) return 1;
    std::ifstream file(argv[1]);
    int generations = std::stoi(argv[2]);
    rows = std::stoi(argv[3]);
    columns = std::stoi(argv[4]);
    threads = std::stoi(argv[5]);
    for (char mark; file >> mark;) grid.push_back(mark == 'X');
    grid.resize(1600);
    next.resize(1600);

    std::barrier swapped(threads, []() noexcept { grid.swap(next); });
    std::vector<std::thread> workers;
    for (int number = 0; number < threads; number++) {
        workers.emplace_back([&, number] {
            for (int generation = 0; generation < generations; generation++) {
                compute(number);
                swapped.arrive_and_wait();
            }
        });
    }
    for (std::thread &worker : workers) worker.join();
    for (int i = 0; i < rows * columns; i++) {
        std::cout << (grid[i] ? "X" : "O") << ((i + 1) % columns ? "" : "\n");
    }
}

// Life in the ways that C++ and OpenMP synchronise. Usage: idioms DESIGN BOARD GENERATIONS
#include <omp.h>

#include <atomic>
#include <barrier>
#include <condition_variable>
#include <fstream>
#include <future>
#include <iostream>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

const int SIDE = 20, BANDS = 4;
std::vector<std::string> grid, next;
int generations, population;

void compute(int row) {
    for (int column = 0; column < SIDE; column++) {
        int count = 0;
        for (int r = std::max(0, row - 1); r <= std::min(SIDE - 1, row + 1); r++) {
            for (int c = std::max(0, column - 1); c <= std::min(SIDE - 1, column + 1); c++) count += grid[r][c] == 'X';
        }
        next[row][column] = count == 3 || (count == 4 && grid[row][column] == 'X') ? 'X' : 'O';
    }
}

void band(int number, int bands = BANDS) {
    for (int row = number * SIDE / bands; row < (number + 1) * SIDE / bands; row++) compute(row);
}

void meet() {
    static std::mutex mutex;
    static std::condition_variable opened;
    static int arrived, round;
    std::unique_lock<std::mutex> lock(mutex);
    int mine = round;
    if (++arrived == BANDS) {
        arrived = 0;
        round++;
        opened.notify_all();
    }
    opened.wait(lock, [&] { return round != mine; });
}

template <class Meet> void with_barrier(Meet meet) {
    std::vector<std::jthread> threads;
    for (int number = 0; number < BANDS; number++) {
        threads.emplace_back([number, &meet] {
            for (int generation = 0; generation < generations; generation++) {
                band(number);
                meet();
                if (number == 0) std::swap(grid, next);
                meet(); // swapped
            }
        });
    }
}

void one_generation(const std::string &design) {
    if (design == "threads") {
        std::vector<std::thread> threads;
        int cores = std::thread::hardware_concurrency();
        for (int number = 0; number < cores; number++) threads.emplace_back(band, number, cores);
        for (auto &thread : threads) thread.join();
    } else if (design == "async") {
        std::vector<std::future<void>> futures;
        for (int number = 0; number < BANDS; number++) futures.push_back(std::async(std::launch::async, band, number, BANDS));
        for (auto &future : futures) future.get();
    } else if (design == "atomic") {
        static std::atomic<int> done;
        done = 0;
        for (int number = 0; number < BANDS; number++) std::thread([number] { band(number); done++; }).detach();
        while (done < BANDS) std::this_thread::yield();
    } else if (design == "first-helps") {
        std::thread helper(band, 0, 2);
        band(1, 2);
        helper.join();
    } else if (design == "omp-for") {
#pragma omp parallel for reduction(+ : population)
        for (int row = 0; row < SIDE; row++) { compute(row); population += 1; }
    } else {
#pragma omp parallel for schedule(dynamic)
        for (int row = 0; row < SIDE; row++) {
            compute(row);
#pragma omp critical
            population++;
        }
    }
}

void in_one_region() {
#pragma omp parallel
    for (int generation = 0; generation < generations; generation++) {
#pragma omp for schedule(guided)
        for (int row = 0; row < SIDE; row++) compute(row);
#pragma omp single // swaps
        std::swap(grid, next);
    }
}

int main(int, char **argv) {
    std::string design = argv[1];
    std::ifstream file(argv[2]);
    for (std::string row; file >> row;) grid.push_back(row);
    next = grid;
    generations = std::stoi(argv[3]);
    std::barrier barrier(BANDS);
    if (design == "condition") {
        with_barrier(meet);
    } else if (design == "barrier") {
        with_barrier([&] { barrier.arrive_and_wait(); });
    } else if (design == "omp-region") {
        in_one_region();
    } else {
        for (int generation = 0; generation < generations; generation++) {
            one_generation(design);
            std::swap(grid, next);
        }
    }
    for (const auto &row : grid) std::cout << row << '\n';
}

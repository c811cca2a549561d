/* Finds how many workers share the work at one time.
 *
 * A count of the workers that run at the same moment would depend on the scheduler. So each worker
 * pauses at its first step. The workers that have been started by the end of that pause, and still
 * have steps to take, count as sharing the work. threadlife's `report_file.rs` describes the lines of
 * the report. */
#include "steps.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    STEPS_THAT_ARE_WORK = 150,
    MILLISECONDS_OF_A_PAUSE = 25,
    /* After this time, and at least FEWEST_PAUSES pauses, the pauses stop, so that they cannot make a
     * run long. */
    MILLISECONDS_FOR_PAUSES = 800,
    FEWEST_PAUSES = 8,
    MILLISECONDS_BETWEEN_LOOKS = 100,
};

static struct worker workers[MOST_WORKERS];
static atomic_int started, pauses;
static atomic_long ticks, steps_of_first, end_of_pauses;
static atomic_bool has_first_worked, has_any_stepped;
static void (*stop_the_program)(void);

static long milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

struct worker *threadlife_start_worker(void) {
    int number = started++;
    if (number >= MOST_WORKERS) return NULL;
    workers[number].started_at = ticks;
    workers[number].steps_of_first_before = steps_of_first;
    return &workers[number];
}

static void pause_at_first_step(struct worker *worker) {
    int number = pauses++;
    if (number == 0) end_of_pauses = milliseconds() + MILLISECONDS_FOR_PAUSES;
    if (number >= FEWEST_PAUSES && milliseconds() > end_of_pauses) return;
    /* The loop is needed because a signal can cut a sleep short. */
    for (long end = milliseconds() + MILLISECONDS_OF_A_PAUSE; milliseconds() < end;) usleep(2000);
    if (steps_of_first - worker->steps_of_first_before >= STEPS_THAT_ARE_WORK) has_first_worked = true;
    ticks++;
}

void threadlife_step(struct worker *worker) {
    if (!atomic_load_explicit(&has_any_stepped, memory_order_relaxed)) has_any_stepped = true;
    if (worker == &workers[0]) {
        atomic_fetch_add_explicit(&steps_of_first, 1, memory_order_relaxed);
    } else if (worker) {
        if (!worker->has_stepped) pause_at_first_step(worker);
        worker->has_stepped = true;
        atomic_store_explicit(&worker->last_step_at, ticks, memory_order_relaxed);
    }
}

static int at_work_at(long tick) {
    int count = 0;
    for (int number = 1; number < started && number < MOST_WORKERS; number++) {
        count += workers[number].started_at < tick && tick <= workers[number].last_step_at;
    }
    return count;
}

static void save_report(const char *last_line) {
    /* The variable is not set if a build runs a program that it has built. */
    if (!getenv("THREADLIFE_REPORTS")) return;
    char path[4096];
    snprintf(path, sizeof path, "%s/report.%d", getenv("THREADLIFE_REPORTS"), getpid());
    FILE *report = fopen(path, "w");
    if (!report) return;
    int most = 0;
    for (long tick = 1; tick <= ticks; tick++) {
        int count = at_work_at(tick);
        if (count > most) most = count;
    }
    fprintf(report, "watched\nthreads\t%d\t%s\n%s", most, has_first_worked ? "true" : "false", last_line);
    fclose(report);
}

void threadlife_save_report(void) {
    save_report("");
}

static void *stop_if_it_goes_on(void *unused) {
    /* The program's signals must go to the program's own threads. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);

    long last_step = milliseconds();
    long end = last_step + 1000 * atol(getenv("THREADLIFE_SECONDS"));
    while (milliseconds() < end) {
        usleep(1000 * MILLISECONDS_BETWEEN_LOOKS);
        if (atomic_exchange(&has_any_stepped, false)) last_step = milliseconds();
    }
    char line[64];
    snprintf(line, sizeof line, "stopped\ttime\t%ld\n", milliseconds() - last_step);
    save_report(line);
    stop_the_program();
    return unused;
}

void threadlife_start_lookout(void (*stop)(void)) {
    stop_the_program = stop;
    pthread_t lookout;
    if (getenv("THREADLIFE_STACKS")) pthread_create(&lookout, NULL, stop_if_it_goes_on, NULL);
}

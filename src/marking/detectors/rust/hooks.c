/* This file is linked into a watched Rust program. The compiler puts a call of
 * `__sanitizer_cov_trace_pc` after each branch, and `steps.c` counts each call as a step. */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "steps.h"

static _Thread_local struct worker *this_worker;

void __sanitizer_cov_trace_pc(void) {
    threadlife_step(this_worker);
}

struct start {
    void *(*work)(void *);
    void *argument;
    struct worker *worker;
};

static void *run(void *address) {
    struct start start = *(struct start *)address;
    free(address);
    this_worker = start.worker;
    return start.work(start.argument);
}

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*work)(void *), void *argument) {
    struct start *start = malloc(sizeof *start);
    if (!start) return EAGAIN;
    *start = (struct start){work, argument, threadlife_start_worker()};
    return __real_pthread_create(thread, options, run, start);
}

static void stop(void) {
    _exit(0);
}

__attribute__((constructor)) static void begin(void) {
    this_worker = threadlife_start_worker();
    threadlife_start_lookout(stop);
}

__attribute__((destructor)) static void end(void) {
    threadlife_save_report();
}

/* This file is linked into a watched C or C++ program. Its functions stand in for the functions of
 * libgomp, GCC's OpenMP library.
 *
 * ThreadSanitizer cannot see how libgomp synchronises, and would report races in right programs. So
 * each function here tells ThreadSanitizer about the ordering, and calls the real function. If a
 * program uses a synchronising function of libgomp that is missing here, threadlife says that it is
 * not sure. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

/* Everything before a release of an address happens-before everything after a later acquire of that
 * address. */
void __tsan_release(void *address);
void __tsan_acquire(void *address);

void threadlife_note_wait(void); /* In `threads.c`. */

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

typedef void Body(void *data);

/* One parallel region. The chars hold no data: only their addresses are used, to release and acquire. */
struct region {
    Body *body;
    void *data;
    char began, ended, barrier;
};

static _Thread_local struct region *current_region;

static void run_body(void *address) {
    struct region *region = address;
    struct region *outer = current_region;
    current_region = region;
    __tsan_acquire(&region->began);
    region->body(region->data);
    __tsan_release(&region->ended);
    current_region = outer;
}

#define IN_A_REGION(name, ...)                    \
    struct region region = {body, data, 0, 0, 0}; \
    __tsan_release(&region.began);                \
    REAL(name)(run_body, &region, __VA_ARGS__);   \
    threadlife_note_wait();                       \
    __tsan_acquire(&region.ended)

void GOMP_parallel(Body *body, void *data, unsigned threads, unsigned flags) {
    IN_A_REGION(GOMP_parallel, threads, flags);
}

void GOMP_parallel_sections(Body *body, void *data, unsigned threads, unsigned count, unsigned flags) {
    IN_A_REGION(GOMP_parallel_sections, threads, count, flags);
}

#define LOOP_IN_CHUNKS(name)                                                                                     \
    void name(Body *body, void *data, unsigned threads, long from, long to, long by, long chunk, unsigned flags) { \
        IN_A_REGION(name, threads, from, to, by, chunk, flags);                                                  \
    }
LOOP_IN_CHUNKS(GOMP_parallel_loop_static)
LOOP_IN_CHUNKS(GOMP_parallel_loop_dynamic)
LOOP_IN_CHUNKS(GOMP_parallel_loop_guided)
LOOP_IN_CHUNKS(GOMP_parallel_loop_nonmonotonic_dynamic)
LOOP_IN_CHUNKS(GOMP_parallel_loop_nonmonotonic_guided)

#define LOOP_AS_SET_AT_RUN_TIME(name)                                                                \
    void name(Body *body, void *data, unsigned threads, long from, long to, long by, unsigned flags) { \
        IN_A_REGION(name, threads, from, to, by, flags);                                             \
    }
LOOP_AS_SET_AT_RUN_TIME(GOMP_parallel_loop_runtime)
LOOP_AS_SET_AT_RUN_TIME(GOMP_parallel_loop_nonmonotonic_runtime)
LOOP_AS_SET_AT_RUN_TIME(GOMP_parallel_loop_maybe_nonmonotonic_runtime)

/* Each barrier waits a second time, until every thread has acquired. Otherwise a slow thread could
 * acquire a fast thread's release from the next round, which would hide a race. */
void GOMP_barrier(void);
#define BARRIER(name)                                                 \
    void name(void) {                                                 \
        if (current_region) __tsan_release(&current_region->barrier); \
        REAL(name)();                                                 \
        if (current_region) __tsan_acquire(&current_region->barrier); \
        REAL(GOMP_barrier)();                                         \
    }
BARRIER(GOMP_barrier)
BARRIER(GOMP_loop_end)
BARRIER(GOMP_sections_end)

#define CRITICAL_SECTION(start, end) \
    static char lock_of_##start;     \
    void start(void) {               \
        REAL(start)();               \
        __tsan_acquire(&lock_of_##start); \
    }                                \
    void end(void) {                 \
        __tsan_release(&lock_of_##start); \
        REAL(end)();                 \
    }
CRITICAL_SECTION(GOMP_critical_start, GOMP_critical_end)
CRITICAL_SECTION(GOMP_atomic_start, GOMP_atomic_end)
CRITICAL_SECTION(GOMP_ordered_start, GOMP_ordered_end)

#define LOCK(set, unset)      \
    void set(void *lock) {    \
        REAL(set)(lock);      \
        __tsan_acquire(lock); \
    }                         \
    void unset(void *lock) {  \
        __tsan_release(lock); \
        REAL(unset)(lock);    \
    }
LOCK(GOMP_critical_name_start, GOMP_critical_name_end)
LOCK(omp_set_lock, omp_unset_lock)
LOCK(omp_set_nest_lock, omp_unset_nest_lock)

/* Pauses a thread that has just been given work. When work goes to the first thread that asks, one
 * quick thread might otherwise take all the work, and no race could show. */
static bool pause_if(bool has_work) {
    enum { MOST_PAUSES = 200, MICROSECONDS_OF_A_PAUSE = 3000 };
    static atomic_int pauses;
    if (has_work && pauses++ < MOST_PAUSES) usleep(MICROSECONDS_OF_A_PAUSE);
    return has_work;
}

bool GOMP_single_start(void) {
    return pause_if(REAL(GOMP_single_start)());
}

#define NEXT_CHUNK(name)                       \
    bool name(long *from, long *to) {          \
        return pause_if(REAL(name)(from, to)); \
    }
NEXT_CHUNK(GOMP_loop_dynamic_next)
NEXT_CHUNK(GOMP_loop_guided_next)
NEXT_CHUNK(GOMP_loop_nonmonotonic_dynamic_next)
NEXT_CHUNK(GOMP_loop_nonmonotonic_guided_next)

/* Reports at least 4 cores. Otherwise, on a machine with one core, a program that asks would use one
 * thread. */
int omp_get_num_procs(void) {
    int cores = REAL(omp_get_num_procs)();
    return cores < 4 ? 4 : cores;
}

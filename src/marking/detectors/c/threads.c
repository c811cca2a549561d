/* This file is linked into a watched C or C++ program. Its functions stand in for the library
 * functions of the same names.
 *
 * They count the threads, and make barriers exact for ThreadSanitizer. `lookout.c` stops the program.
 * threadlife's `report_file.rs` describes the lines of the report. */
#define _GNU_SOURCE
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "lookout.h"

enum {
    READS_THAT_ARE_WORK = 100,
    LEAST_CORES = 4,
    MOST_BARRIERS = 16,
    MOST_PAUSES = 100,
    MICROSECONDS_OF_A_PAUSE = 5000,
    NANOSECONDS_IN_A_SECOND = 1000000000,
};

/* ThreadSanitizer's own versions. */
int __interceptor_pthread_join(pthread_t, void **);
int __interceptor_pthread_barrier_init(pthread_barrier_t *, const pthread_barrierattr_t *, unsigned);
int __interceptor_pthread_barrier_wait(pthread_barrier_t *);
int __interceptor_pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *);
int __interceptor_pthread_cond_broadcast(pthread_cond_t *);
int __interceptor_pthread_mutex_unlock(pthread_mutex_t *);
int __interceptor_sem_wait(sem_t *);
void AnnotateIgnoreSyncBegin(const char *file, int line);
void AnnotateIgnoreSyncEnd(const char *file, int line);

static atomic_int unjoined, most_unjoined, pauses;
static atomic_bool has_first_worked, has_first_waited, has_forked, has_fenced, is_barrier_crowded;
static _Thread_local bool is_first, owes_a_pause;
static int reads_of_first; /* The first thread's reads since it last started a thread. */

static struct barrier {
    pthread_barrier_t *_Atomic address;
    atomic_uint parties, waiting;
} barriers[MOST_BARRIERS];

void threadlife_report_threads(FILE *report, bool has_seen_enough) {
    bool is_parallel = most_unjoined > 1 || has_first_worked;
    if (is_parallel || (has_seen_enough && !has_forked)) {
        fprintf(report, "threads\t%d\t%s\n", most_unjoined, has_first_worked ? "true" : "false");
    } else if (has_forked) {
        fprintf(report, "uncounted\tit starts processes, which may share the work\n");
    }
    if (has_first_waited) fprintf(report, "main-waits\n");
    if (has_fenced) fprintf(report, "doubt\tit uses a memory fence, and the watcher cannot see if that prevents a race\n");
    if (is_barrier_crowded) fprintf(report, "doubt\tmore threads wait at a barrier than it was made for\n");
    for (struct barrier *barrier = barriers; barrier < barriers + MOST_BARRIERS; barrier++) {
        if (barrier->waiting > 0) fprintf(report, "barrier\t%u\t%u\n", barrier->parties, barrier->waiting);
    }
}

int pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*work)(void *), void *argument) {
    int now = ++unjoined;
    int most = most_unjoined;
    while (now > most && !atomic_compare_exchange_weak(&most_unjoined, &most, now)) {}
    if (is_first) reads_of_first = 0;
    return threadlife_start_thread(thread, options, work, argument);
}

int pthread_join(pthread_t thread, void **result) {
    threadlife_note_join(thread);
    int error = __interceptor_pthread_join(thread, result);
    if (!error) unjoined--;
    return error;
}

void threadlife_note_wait(void) {
    if (is_first) has_first_waited = true;
}

int sem_wait(sem_t *semaphore) {
    threadlife_note_wait();
    return __interceptor_sem_wait(semaphore);
}

void __real___tsan_atomic_thread_fence(int order);
void __wrap___tsan_atomic_thread_fence(int order) {
    has_fenced = true;
    __real___tsan_atomic_thread_fence(order);
}

/* The compiler puts a call of `__tsan_readN` before each read. The last call in this wrapper must be
 * compiled to a jump, as it is at -O2, since the sanitizer reports its caller as the line that reads. */
#define COUNT_READS(size)                                                                              \
    void __real___tsan_read##size(void *address);                                                      \
    void __wrap___tsan_read##size(void *address) {                                                     \
        if (is_first && unjoined > 0 && ++reads_of_first == READS_THAT_ARE_WORK) has_first_worked = true; \
        __real___tsan_read##size(address);                                                             \
    }
COUNT_READS(1)
COUNT_READS(4)
COUNT_READS(8)

/* Reports at least LEAST_CORES. Otherwise, on a machine with one core, a program that asks would
 * start one thread. C++ asks through `get_nprocs`. */
long __real_sysconf(int name);
long __wrap_sysconf(int name) {
    long answer = __real_sysconf(name);
    bool is_cores = name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF;
    return is_cores && answer < LEAST_CORES ? LEAST_CORES : answer;
}

int get_nprocs(void) {
    return (int)__wrap_sysconf(_SC_NPROCESSORS_ONLN);
}

/* Returns our record of a barrier. When the table is full, further barriers share the last record,
 * and the report may then say that we are not sure. */
static struct barrier *find_barrier(pthread_barrier_t *address) {
    struct barrier *barrier = barriers;
    while (barrier < barriers + MOST_BARRIERS - 1 && barrier->address && barrier->address != address) barrier++;
    barrier->address = address;
    return barrier;
}

int pthread_barrier_init(pthread_barrier_t *barrier, const pthread_barrierattr_t *options, unsigned parties) {
    find_barrier(barrier)->parties = parties;
    return __interceptor_pthread_barrier_init(barrier, options, parties);
}

/* The sanitizer has only one vector clock for a barrier. So a thread that woke late would acquire a
 * fast thread's next round, and a missing barrier would go unseen. A second wait keeps every thread
 * here until all threads have woken. */
int pthread_barrier_wait(pthread_barrier_t *address) {
    threadlife_note_wait();
    struct barrier *barrier = find_barrier(address);
    /* With more threads than parties, the second wait could group the wrong threads together. */
    if (++barrier->waiting > barrier->parties) is_barrier_crowded = true;
    int result = __interceptor_pthread_barrier_wait(address);
    AnnotateIgnoreSyncBegin(__FILE__, __LINE__);
    __interceptor_pthread_barrier_wait(address);
    AnnotateIgnoreSyncEnd(__FILE__, __LINE__);
    barrier->waiting--;
    return result;
}

/* A barrier that is built from a condition variable has the same problem. So a thread that leaves
 * such a barrier pauses, while the other threads wake. */
int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    threadlife_note_wait();
    owes_a_pause = true;
    return __interceptor_pthread_cond_wait(condition, mutex);
}

int pthread_cond_broadcast(pthread_cond_t *condition) {
    owes_a_pause = true;
    return __interceptor_pthread_cond_broadcast(condition);
}

/* An older sanitizer does not follow this function, which C++'s `try_lock_for` calls. */
int pthread_mutex_clocklock(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *deadline) {
    struct timespec now, by_the_wall_clock;
    clock_gettime(clock, &now);
    clock_gettime(CLOCK_REALTIME, &by_the_wall_clock);
    long nanoseconds = by_the_wall_clock.tv_nsec + deadline->tv_nsec - now.tv_nsec + NANOSECONDS_IN_A_SECOND;
    by_the_wall_clock.tv_sec += deadline->tv_sec - now.tv_sec - 1 + nanoseconds / NANOSECONDS_IN_A_SECOND;
    by_the_wall_clock.tv_nsec = nanoseconds % NANOSECONDS_IN_A_SECOND;
    return pthread_mutex_timedlock(mutex, &by_the_wall_clock);
}

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    int error = __interceptor_pthread_mutex_unlock(mutex);
    if (owes_a_pause && pauses++ < MOST_PAUSES) usleep(MICROSECONDS_OF_A_PAUSE);
    owes_a_pause = false;
    return error;
}

static void note_fork(void) {
    has_forked = true;
}

__attribute__((constructor)) static void begin(void) {
    is_first = true;
    pthread_atfork(note_fork, NULL, NULL);
}

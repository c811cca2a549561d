/* This file is linked into a watched program that uses <threads.h>. ThreadSanitizer does not see the
 * C library's own versions of these functions. So our versions call the pthreads functions, which
 * ThreadSanitizer does see. */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <threads.h>

static int outcome(int error) {
    return error ? thrd_error : thrd_success;
}

struct start {
    thrd_start_t work;
    void *argument;
};

static void *run(void *address) {
    struct start start = *(struct start *)address;
    free(address);
    return (void *)(intptr_t)start.work(start.argument);
}

int thrd_create(thrd_t *thread, thrd_start_t work, void *argument) {
    struct start *start = malloc(sizeof *start);
    if (!start) return thrd_nomem;
    *start = (struct start){work, argument};
    return outcome(pthread_create(thread, NULL, run, start));
}

int thrd_join(thrd_t thread, int *result) {
    void *returned = NULL;
    int error = pthread_join(thread, &returned);
    if (result) *result = (int)(intptr_t)returned;
    return outcome(error);
}

int thrd_detach(thrd_t thread) {
    return outcome(pthread_detach(thread));
}

int mtx_lock(mtx_t *mutex) {
    return outcome(pthread_mutex_lock((pthread_mutex_t *)mutex));
}

int mtx_trylock(mtx_t *mutex) {
    return pthread_mutex_trylock((pthread_mutex_t *)mutex) ? thrd_busy : thrd_success;
}

int mtx_unlock(mtx_t *mutex) {
    return outcome(pthread_mutex_unlock((pthread_mutex_t *)mutex));
}

int cnd_wait(cnd_t *condition, mtx_t *mutex) {
    return outcome(pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex));
}

int cnd_broadcast(cnd_t *condition) {
    return outcome(pthread_cond_broadcast((pthread_cond_t *)condition));
}

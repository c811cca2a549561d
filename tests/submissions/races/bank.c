/* Small programs with no board. The argument names the one to run. */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *name;
static int balance;
static int *volatile nowhere;
static pthread_mutex_t locks[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
static pthread_cond_t opened = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t both_hold_one;

static int is(const char *wanted) {
    return strcmp(name, wanted) == 0;
}

static void deposit_under_lock(void) {
    pthread_mutex_lock(&locks[0]);
    balance++;
    pthread_mutex_unlock(&locks[0]);
}

static void *work(void *own_lock) {
    pthread_mutex_t *own = own_lock, *other = own == locks ? locks + 1 : locks;
    struct timespec in_a_minute = {.tv_sec = time(NULL) + 60};
    if (is("right") || is("main-exits")) deposit_under_lock();
    if (is("race")) balance += 1;
    if (is("segfault") && own == locks) *nowhere = 1;
    if (is("assert")) assert(own != locks);
    while (is("for-ever")) deposit_under_lock();

    pthread_mutex_lock(own);
    if (is("no-signal")) pthread_cond_wait(&opened, own);
    if (is("asleep")) pthread_cond_timedwait(&opened, own, &in_a_minute);
    if (is("cycle") || is("cycle-beside-a-clock")) {
        pthread_barrier_wait(&both_hold_one);
        pthread_mutex_lock(other);
    }
    pthread_mutex_unlock(own);
    return NULL;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fprintf(stderr, "usage: bank NAME\n");
        return 1;
    }
    name = arguments[1];
    pthread_barrier_init(&both_hold_one, NULL, 2);
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, work, &locks[i]);
    if (is("main-exits")) pthread_exit(NULL);
    while (is("cycle-beside-a-clock")) usleep(50000);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}

/* This file is linked into a watched Go program. Go calls its race detector for each new goroutine
 * and each access to memory. These wrappers pass the same events on to `steps.c`. */
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

#include "steps.h"

/* The symbols are weak because Go first tests our linker on an empty program, which lacks these
 * functions. */
#define REAL __attribute__((weak))
REAL void __real___tsan_go_start(void *parent, void **child, void *place);
REAL void __real___tsan_read(void *goroutine, void *address, void *place);
REAL void __real___tsan_write(void *goroutine, void *address, void *place);
REAL void __real___tsan_fini(void);

/* A hash table of workers. The key is the race detector's address for a goroutine. A later goroutine
 * may get the same address. */
static struct entry {
    void *_Atomic goroutine;
    struct worker *_Atomic worker;
} entries[2 * MOST_WORKERS + 3];

static struct entry *entry_of(void *goroutine) {
    size_t count = sizeof entries / sizeof entries[0];
    size_t place = (size_t)goroutine % count;
    while (entries[place].goroutine && entries[place].goroutine != goroutine) place = (place + 1) % count;
    return &entries[place];
}

void __wrap___tsan_go_start(void *parent, void **child, void *place) {
    __real___tsan_go_start(parent, child, place);
    struct worker *worker = threadlife_start_worker();
    struct entry *entry = entry_of(*child);
    if (worker) entry->goroutine = *child;
    entry->worker = worker;
}

void __wrap___tsan_read(void *goroutine, void *address, void *place) {
    threadlife_step(entry_of(goroutine)->worker);
    __real___tsan_read(goroutine, address, place);
}

void __wrap___tsan_write(void *goroutine, void *address, void *place) {
    threadlife_step(entry_of(goroutine)->worker);
    __real___tsan_write(goroutine, address, place);
}

void __wrap___tsan_fini(void) {
    threadlife_save_report();
    __real___tsan_fini();
}

/* SIGQUIT makes Go dump its goroutines and exit, unless the program catches that signal. */
static void dump_goroutines(void) {
    kill(getpid(), SIGQUIT);
    sleep(3);
    _exit(0);
}

__attribute__((constructor)) static void begin(void) {
    threadlife_start_lookout(dump_goroutines);
}

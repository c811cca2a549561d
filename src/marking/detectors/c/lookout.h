/* The calls between `threads.c`, which counts the threads, and `lookout.c`, which stops the program. */
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>

/* Works like `pthread_create`, and keeps a record of the new thread. */
int threadlife_start_thread(pthread_t *, const pthread_attr_t *, void *(*work)(void *), void *argument);
void threadlife_note_join(pthread_t thread);

/* If `has_seen_enough` is false, a run that has been serial so far gets no count of threads, since the
 * program might start more threads later. */
void threadlife_report_threads(FILE *report, bool has_seen_enough);

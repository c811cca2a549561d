/* This file is linked into a watched C or C++ program. A lookout thread notes when each thread last
 * ran. When the time is up, the lookout writes the report, calls gdb, and ends the program.
 * threadlife's `report_file.rs` describes the lines of the report. */
#define _GNU_SOURCE
#include "lookout.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_THREADS = 1700, /* The sanitizer needs memory for each thread. */
    NEVER_STARTED = -1,
    MILLISECONDS_BETWEEN_LOOKS = 100,
    /* The holder of a busy mutex changes often, so the holder is named only after a wait this long. */
    MILLISECONDS_OF_A_LONG_WAIT = 500,
};

/* ThreadSanitizer's own versions. */
int __interceptor_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __interceptor_pthread_mutex_lock(pthread_mutex_t *);

static struct record {
    void *(*work)(void *);
    void *argument;
    /* The kernel's id for the thread, or 0 until the thread begins. */
    atomic_long id;
    clockid_t processor_clock;
    pthread_mutex_t *_Atomic wanted_mutex;
    /* Only the lookout uses these two fields. */
    long long nanoseconds_run;
    int quiet_milliseconds;
} records[1 + MOST_THREADS];

static atomic_int record_count = 1; /* The first record is for `main`. */
static _Thread_local struct record *own_record;
static pthread_t main_thread;
static atomic_bool has_main_ended, is_main_joined;

/* Returns NULL if a makefile runs the program during the build. */
static FILE *open_report(bool has_seen_enough) {
    if (!getenv("THREADLIFE_REPORTS")) return NULL;
    char path[4096];
    snprintf(path, sizeof path, "%s/report.%d", getenv("THREADLIFE_REPORTS"), getpid());
    FILE *report = fopen(path, "w");
    if (!report) return NULL;
    fprintf(report, "watched\n%s", has_main_ended ? "main-ended\n" : "");
    threadlife_report_threads(report, has_seen_enough);
    return report;
}

static void save_report(const char *last_lines) {
    FILE *report = open_report(true);
    if (!report) return;
    fputs(last_lines, report);
    fclose(report);
}

static void begin_record(struct record *record) {
    own_record = record;
    pthread_getcpuclockid(pthread_self(), &record->processor_clock);
    record->id = syscall(SYS_gettid);
}

static void *run_thread(void *record) {
    begin_record(record);
    return own_record->work(own_record->argument);
}

int threadlife_start_thread(pthread_t *thread, const pthread_attr_t *options, void *(*work)(void *), void *argument) {
    int number = record_count++;
    if (number > MOST_THREADS) {
        save_report("stopped\tfull\t0\n");
        _exit(0);
    }
    records[number].work = work;
    records[number].argument = argument;
    int error = __interceptor_pthread_create(thread, options, run_thread, &records[number]);
    if (error) records[number].id = NEVER_STARTED;
    return error;
}

int pthread_mutex_lock(pthread_mutex_t *mutex) {
    if (own_record) own_record->wanted_mutex = mutex;
    int error = __interceptor_pthread_mutex_lock(mutex);
    if (own_record) own_record->wanted_mutex = NULL;
    return error;
}

/* Returns -1 for a thread that has ended, and 0 for a thread that has not begun. */
static long long nanoseconds_run_by(struct record *record) {
    struct timespec time;
    if (!record->id) return 0;
    if (record->id == NEVER_STARTED || clock_gettime(record->processor_clock, &time) != 0) return -1;
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static struct record *end_of_records(void) {
    int count = record_count;
    return records + (count > MOST_THREADS ? 1 + MOST_THREADS : count);
}

static bool is_another_thread_alive(void) {
    struct record *record = records + 1;
    /* The end is read again in each turn, since a thread may start another thread before it ends. */
    while (record < end_of_records() && nanoseconds_run_by(record) < 0) record++;
    return record < end_of_records();
}

void threadlife_note_join(pthread_t thread) {
    if (pthread_equal(thread, main_thread)) is_main_joined = true;
}

/* gdb cannot attach to a process whose first thread has ended, and our own threads would keep that
 * process alive. So `main` waits here for the program's other threads, and then ends the process. */
_Noreturn void __real_pthread_exit(void *result);
_Noreturn void __wrap_pthread_exit(void *result) {
    if (own_record != records) __real_pthread_exit(result);
    has_main_ended = true;
    while (is_another_thread_alive()) {
        if (is_main_joined) __real_pthread_exit(result);
        usleep(10000);
    }
    fflush(NULL);
    save_report("");
    _exit(0);
}

/* Updates every record, and returns the time for which no thread has run. */
static int look(int milliseconds_so_far) {
    int quiet = milliseconds_so_far;
    for (struct record *record = records + has_main_ended; record < end_of_records(); record++) {
        long long now = nanoseconds_run_by(record);
        bool has_run = now != record->nanoseconds_run;
        record->nanoseconds_run = now;
        record->quiet_milliseconds = has_run ? 0 : record->quiet_milliseconds + MILLISECONDS_BETWEEN_LOOKS;
        if (record->quiet_milliseconds < quiet) quiet = record->quiet_milliseconds;
    }
    return quiet;
}

static void report_holders(FILE *report) {
    for (struct record *record = records; record < end_of_records(); record++) {
        pthread_mutex_t *mutex = record->wanted_mutex;
        if (mutex && record->quiet_milliseconds >= MILLISECONDS_OF_A_LONG_WAIT) {
            fprintf(report, "holder\t%ld\t%d\n", record->id, mutex->__data.__owner);
        }
    }
}

static void save_stacks(void) {
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    char command[200];
    snprintf(command, sizeof command,
             "gdb -nx -batch -p %d -ex 'thread apply all -ascending bt' > \"$THREADLIFE_REPORTS/stacks\" 2>&1",
             getpid());
    if (system(command) == -1) perror("gdb");
}

static void *stop_if_it_goes_on(void *unused) {
    long looks = atol(getenv("THREADLIFE_SECONDS")) * (1000 / MILLISECONDS_BETWEEN_LOOKS);
    int quiet = 0;
    while (looks-- > 0) {
        usleep(1000 * MILLISECONDS_BETWEEN_LOOKS);
        quiet = look(quiet + MILLISECONDS_BETWEEN_LOOKS);
    }
    FILE *report = open_report(false);
    if (report) {
        fprintf(report, "stopped\ttime\t%d\n", quiet);
        report_holders(report);
        fclose(report);
    }
    if (getenv("THREADLIFE_STACKS")) save_stacks();
    _exit(0);
    return unused;
}

__attribute__((constructor)) static void begin(void) {
    main_thread = pthread_self();
    begin_record(records);
    pthread_t lookout;
    if (getenv("THREADLIFE_REPORTS")) __interceptor_pthread_create(&lookout, NULL, stop_if_it_goes_on, NULL);
}

__attribute__((destructor)) static void end(void) {
    save_report("");
}

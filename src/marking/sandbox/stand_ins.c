/* This library is loaded into each run on a kernel that refuses namespaces or renames. Its functions
 * stand in for the C library's functions of the same names.
 *
 * A named semaphore outlives its program, and the next student's program may use the same name. So
 * each run gets its own names and System V keys. They are listed in the file that THREADLIFE_NAMES
 * names, and the random name of that file makes them unique. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mqueue.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/sendfile.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static char list[PATH_MAX];

/* Turns a name such as `/mutex` into `/threadlife-a8Xk2-mutex`. The result stays valid until this
 * thread's next call. */
static const char *own_name(const char *name) {
    static _Thread_local char own[2 * PATH_MAX];
    snprintf(own, sizeof own, "/%s-%s", basename(list), name + strspn(name, "/"));
    return own;
}

static key_t own_key(key_t key) {
    unsigned hash = 0;
    for (const char *letter = list; *letter; letter++) hash = 31 * hash + (unsigned char)*letter;
    return key == IPC_PRIVATE ? key : key ^ (key_t)hash;
}

static void note_name(const char *kind, const char *name) {
    int error = errno;
    int file = open(list, O_WRONLY | O_APPEND | O_CLOEXEC);
    dprintf(file, "%s %s\n", kind, name);
    close(file);
    errno = error;
}

static int note_id(const char *kind, int id, key_t key, int flags) {
    char text[20];
    snprintf(text, sizeof text, "%d", id);
    if (id >= 0 && (key == IPC_PRIVATE || (flags & IPC_CREAT))) note_name(kind, text);
    return id;
}

sem_t *sem_open(const char *name, int flags, ...) {
    if (!(flags & O_CREAT)) return REAL(sem_open)(own_name(name), flags);
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    unsigned permits = va_arg(rest, unsigned);
    va_end(rest);
    note_name("sem_open", name);
    return REAL(sem_open)(own_name(name), flags, mode, permits);
}

mqd_t mq_open(const char *name, int flags, ...) {
    if (!(flags & O_CREAT)) return REAL(mq_open)(own_name(name), flags);
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    struct mq_attr *sizes = va_arg(rest, struct mq_attr *);
    va_end(rest);
    note_name("mq_open", name);
    return REAL(mq_open)(own_name(name), flags, mode, sizes);
}

/* Ubuntu's compiler turns a call of `mq_open` with two arguments into a call of this function. */
mqd_t __mq_open_2(const char *name, int flags) {
    return REAL(mq_open)(own_name(name), flags);
}

int shm_open(const char *name, int flags, mode_t mode) {
    note_name("shm_open", name);
    return REAL(shm_open)(own_name(name), flags, mode);
}

int sem_unlink(const char *name) {
    return REAL(sem_unlink)(own_name(name));
}

int mq_unlink(const char *name) {
    return REAL(mq_unlink)(own_name(name));
}

int shm_unlink(const char *name) {
    return REAL(shm_unlink)(own_name(name));
}

int semget(key_t key, int count, int flags) {
    return note_id("semget", REAL(semget)(own_key(key), count, flags), key, flags);
}

int msgget(key_t key, int flags) {
    return note_id("msgget", REAL(msgget)(own_key(key), flags), key, flags);
}

int shmget(key_t key, size_t size, int flags) {
    return note_id("shmget", REAL(shmget)(own_key(key), size, flags), key, flags);
}

static void remove_all_that_was_noted(void) {
    FILE *noted = fopen(list, "r");
    char kind[16], name[256];
    while (noted && fscanf(noted, "%15s %255[^\n]", kind, name) == 2) {
        if (strcmp(kind, "sem_open") == 0) sem_unlink(name);
        if (strcmp(kind, "mq_open") == 0) mq_unlink(name);
        if (strcmp(kind, "shm_open") == 0) shm_unlink(name);
        if (strcmp(kind, "semget") == 0) semctl(atoi(name), 0, IPC_RMID);
        if (strcmp(kind, "msgget") == 0) msgctl(atoi(name), IPC_RMID, NULL);
        if (strcmp(kind, "shmget") == 0) shmctl(atoi(name), IPC_RMID, NULL);
    }
}

/* Before Linux 5.19, Landlock refuses to move a file to another folder, which rustc needs to do. So
 * this version copies the file, as `mv` would. */
int rename(const char *from, const char *to) {
    if (REAL(rename)(from, to) == 0) return 0;
    struct stat file;
    if (errno != EXDEV || lstat(from, &file) != 0 || !S_ISREG(file.st_mode)) return -1;
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0) return -1;
    unlink(to);
    int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file.st_mode);
    ssize_t sent = 1;
    while (sent > 0) sent = copy < 0 ? -1 : sendfile(copy, source, NULL, 1 << 30);
    close(source);
    if (copy >= 0) close(copy);
    return sent == 0 ? unlink(from) : -1;
}

__attribute__((constructor)) static void begin(void) {
    const char *path = getenv("THREADLIFE_NAMES");
    snprintf(list, sizeof list, "%s", path ? path : "");
    if (getenv("THREADLIFE_REMOVE_NAMES")) remove_all_that_was_noted();
}

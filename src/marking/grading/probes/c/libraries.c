/* Linked into a watched C or C++ program. It looks at the libraries that the program has loaded.
 *
 * ThreadSanitizer cannot see the atomics inside a library that was built without it, such as TBB.
 * It would report races that those atomics prevent. */
#define _GNU_SOURCE
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* These order no threads, or only in ways that the sanitizer or `openmp.c` follows. */
static const char *const KNOWN[] = {
    "ld-", "linux-", "libc.", "libm.", "libdl.", "libpthread.", "librt.", "libresolv.",
    "libgcc_s.", "libstdc++.", "libatomic.", "libgomp.", "libtsan.", "libclang_rt.",
    "libncurses", "libtinfo",
};

static bool is_known(const char *name) {
    for (size_t i = 0; i < sizeof KNOWN / sizeof KNOWN[0]; i++) {
        if (strncmp(name, KNOWN[i], strlen(KNOWN[i])) == 0) return true;
    }
    return false;
}

static void report_doubt(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/report.libraries", getenv("THREADLIFE_REPORTS"));
    FILE *report = fopen(path, "w");
    if (!report) return;
    fprintf(report, "doubt\tit uses the library %s\n", name);
    fclose(report);
}

/* Returns 1 to end the search. */
static int look_at(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size;
    (void)unused;
    const char *name = basename(library->dlpi_name);
    bool is_the_program = name[0] == '\0';
    if (is_the_program || is_known(name)) return 0;
    report_doubt(name);
    return 1;
}

__attribute__((constructor)) static void look_at_libraries(void) {
    if (getenv("THREADLIFE_REPORTS")) dl_iterate_phdr(look_at, NULL);
}

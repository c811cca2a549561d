/* A worker is a thread or a goroutine. A language's hooks tell `steps.c` when each is started, and when it works. */
#include <stdatomic.h>
#include <stdbool.h>

enum { MOST_WORKERS = 20000 };

struct worker {
    /* Times on a clock that ticks at the end of each pause. */
    long started_at;
    atomic_long last_step_at;
    /* How many steps the first worker had taken when this one was started. */
    long steps_of_first_before;
    bool has_stepped;
};

/* The first call is for `main`. Returns NULL past MOST_WORKERS. */
struct worker *threadlife_start_worker(void);
void threadlife_step(struct worker *worker);
void threadlife_save_report(void);

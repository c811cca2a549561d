/* A worker is a thread or a goroutine. Each language's hooks tell `steps.c` when a worker is started,
 * and when a worker takes a step. */
#include <stdatomic.h>
#include <stdbool.h>

enum { MOST_WORKERS = 20000 };

struct worker {
    /* Times on a clock that ticks at the end of each pause. */
    long started_at;
    atomic_long last_step_at;
    /* The number of steps that `main` had taken when this worker was started. */
    long steps_of_first_before;
    bool has_stepped;
};

/* Adds a worker. The first call must be for `main`. Returns NULL after MOST_WORKERS calls. */
struct worker *threadlife_start_worker(void);
void threadlife_step(struct worker *worker);
void threadlife_save_report(void);
/* If the run may hang, starts a thread that saves the report and calls `stop` when the time is up. */
void threadlife_start_lookout(void (*stop)(void));

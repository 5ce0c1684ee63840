/* What the worker calls, besides src/binding/binding.h. It runs one job at a time, in steps, so
 * that it can take in messages between them. */
#include "models/base/budget.h"
#include "page/wasm/threads.h"
#include "src/binding/binding.h"

GRIDCERT_API gridcert_call *page_call_new(gridcert_listener *listener);

/** Borrows `name` until the job has ended. False if there is no memory. */
GRIDCERT_API bool page_start(gridcert_call *call, const char *name);

/** Runs the job for a moment, or to its end. Its fibers unwind the stack, so it can return nothing.
 */
GRIDCERT_API void page_step(void);

/** Once the job has told its last record: frees its thread. */
GRIDCERT_API void page_finish(void);

static const double step_seconds = 0.05;

static struct {
    gridcert_call *call;
    const char *name;
    pthread_t thread;
    double step_ends;
} job;

static void breathe(void) {
    if (gc_now() >= job.step_ends) page_threads_pause();
}

gridcert_call *page_call_new(gridcert_listener *listener) {
    return gridcert_call_new(listener, breathe, NULL);
}

static void *run_job(void *unused) {
    gridcert_call_run(job.call, job.name);
    return unused;
}

bool page_start(gridcert_call *call, const char *name) {
    job.call = call;
    job.name = name;
    return pthread_create(&job.thread, NULL, run_job, NULL) == 0;
}

void page_step(void) {
    job.step_ends = gc_now() + step_seconds;
    page_threads_run();
}

void page_finish(void) {
    pthread_join(job.thread, NULL);
}

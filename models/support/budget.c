#include "models/support/budget.h"

#include "models/support/error.h"

#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

double gc_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static unsigned usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

static uint64_t usable_mib(void) {
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < bytes) bytes = limit.rlim_cur;
    return bytes / MIB;
}

gc_budget gc_budget_start(const gridcert_options *options) {
    gc_budget budget = {.deadline = INFINITY};
    if (options) budget.options = *options;
    if (budget.options.time_limit > 0) budget.deadline = gc_now() + budget.options.time_limit;
    if (!budget.options.threads) budget.options.threads = usable_cores();
    if (!budget.options.memory_limit) budget.options.memory_limit = usable_mib() / 4 * 3 + 1;
    return budget;
}

bool gc_is_cancelled(const gridcert_options *options) {
    return options->cancelled && options->cancelled(options->context);
}

gridcert_status gc_budget_poll(const gc_budget *budget, gridcert_error *error) {
    if (gc_is_cancelled(&budget->options)) return gc_fail(error, GRIDCERT_UNDECIDED, "interrupted");
    if (isfinite(budget->deadline) && gc_now() >= budget->deadline)
        return gc_fail(error, GRIDCERT_UNDECIDED, "the time limit of %g s was reached",
                       budget->options.time_limit);
    return GRIDCERT_OK;
}

gridcert_status gc_budget_afford(const gc_budget *budget, uint64_t bytes, const char *what,
                                 gridcert_error *error) {
    uint64_t mib = bytes / MIB + (bytes % MIB != 0);
    if (mib <= budget->options.memory_limit) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_UNDECIDED,
                   "%s needs %" PRIu64 " MiB, past the memory limit of %" PRIu64 " MiB", what, mib,
                   budget->options.memory_limit);
}

void gc_budget_progress(const gc_budget *budget, const char *stage, uint64_t done, uint64_t total) {
    if (budget->options.progress)
        budget->options.progress(budget->options.context, stage, done, total);
}

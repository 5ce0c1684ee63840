#include "models/base/budget.h"

#include "models/base/cgroup.h"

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

static uint64_t granted(gc_resource resource, uint64_t most) {
    const uint64_t limit = gc_cgroup_limit(resource, "/proc/self/cgroup", "/sys/fs/cgroup");
    return limit < most ? limit : most;
}

static unsigned usable_cores(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
    return (unsigned)granted(GC_CORES, (uint64_t)CPU_COUNT(&cores));
}

static uint64_t usable_mib(void) {
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < bytes) bytes = limit.rlim_cur;
    return granted(GC_MEMORY_BYTES, bytes) / MIB;
}

gc_budget gc_budget_start_clock(const gridcert_options *options) {
    gc_budget budget = {.deadline = INFINITY};
    if (options) budget.options = *options;
    if (budget.options.time_limit > 0) {
        budget.started = gc_now() - budget.options.time_spent;
        budget.deadline = budget.started + budget.options.time_limit;
    }
    return budget;
}

void gc_budget_resolve(gc_budget *budget) {
    if (!budget->options.threads) budget->options.threads = usable_cores();
    if (!budget->options.memory_limit) budget->options.memory_limit = usable_mib() / 4 * 3 + 1;
}

gc_budget gc_budget_start(const gridcert_options *options) {
    gc_budget budget = gc_budget_start_clock(options);
    gc_budget_resolve(&budget);
    return budget;
}

gridcert_options gc_options_after(const gridcert_options *options, const gc_budget *budget) {
    gridcert_options later = options ? *options : (gridcert_options){0};
    if (later.time_limit > 0) later.time_spent = gc_now() - budget->started;
    return later;
}

gc_budget gc_budget_graced(gc_budget budget, double seconds) {
    if (gc_is_cancelled(&budget.options)) {
        budget.options.cancelled = NULL;
        budget.was_cancelled = true;
        budget.deadline = gc_now();
    }
    budget.deadline = fmax(budget.deadline, gc_now()) + seconds;
    return budget;
}

gc_budget gc_budget_for_text(const gridcert_options *options) {
    gc_budget budget = gc_budget_start_clock(options);
    budget.options.threads = 1;
    if (!budget.options.memory_limit) budget.options.memory_limit = UINT32_MAX;
    return gc_budget_graced(budget, 0.1);
}

gc_budget gc_budget_watch(const gc_budget *budget, gc_causes *causes) {
    atomic_init(&causes->met, 0);
    causes->outer = budget->causes;
    gc_budget watched = *budget;
    watched.causes = causes;
    return watched;
}

bool gc_causes_include(const gc_causes *causes, gc_cause cause) {
    return causes->met & 1U << cause;
}

void gc_budget_note(const gc_budget *budget, gc_cause cause) {
    for (gc_causes *causes = budget->causes; causes; causes = causes->outer)
        causes->met |= 1U << cause;
}

bool gc_is_cancelled(const gridcert_options *options) {
    return options->cancelled && options->cancelled(options->context);
}

gridcert_status gc_budget_poll(const gc_budget *budget, gridcert_error *error) {
    if (gc_is_cancelled(&budget->options))
        return gc_stop(budget, GC_CAUSE_DEADLINE, error, "interrupted");
    if (budget->coroutine && budget->coroutine->must_end)
        return gc_stop(budget, GC_CAUSE_EFFORT, error, "it was given no more work");
    if (!isfinite(budget->deadline) || gc_now() < budget->deadline) return GRIDCERT_OK;
    if (budget->was_cancelled) return gc_stop(budget, GC_CAUSE_DEADLINE, error, "interrupted");
    return gc_stop(budget, GC_CAUSE_DEADLINE, error, "the time limit of %g s was reached",
                   budget->options.time_limit);
}

gridcert_status gc_spend(const gc_budget *budget, uint64_t work, gridcert_error *error) {
    if (budget->coroutine) gc_coroutine_spend(budget->coroutine, work);
    return gc_budget_poll(budget, error);
}

uint64_t gc_budget_bytes(const gc_budget *budget) {
    const uint64_t most = UINT64_C(1) << 62;
    uint64_t mib = budget->options.memory_limit;
    uint64_t limit = mib < most / MIB ? mib * MIB : most;
    return limit > budget->held ? limit - budget->held : 1;
}

gridcert_status gc_budget_afford(const gc_budget *budget, uint64_t bytes, const char *what,
                                 gridcert_error *error) {
    if (__builtin_add_overflow(bytes, budget->held, &bytes)) bytes = UINT64_MAX;
    uint64_t mib = bytes / MIB + (bytes % MIB != 0);
    if (mib <= budget->options.memory_limit) return GRIDCERT_OK;
    return gc_stop(budget, GC_CAUSE_MEMORY, error,
                   "%s needs %" PRIu64 " MiB, past the memory limit of %" PRIu64 " MiB", what, mib,
                   budget->options.memory_limit);
}

void gc_budget_progress(const gc_budget *budget, const char *stage, uint64_t done, uint64_t total) {
    if (budget->options.progress)
        budget->options.progress(budget->options.context, stage, done, total);
}

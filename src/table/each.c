#include "src/table/each.h"

#include "models/base/array.h"
#include "models/base/parallel.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    gc_entry *entry;
    bool is_postponed;
} visit;

typedef struct {
    const gc_entry_pass *pass;
    gc_budget whole;
    GC_ARRAY(visit) visits;
    unsigned workers;

    pthread_mutex_t mutex; /* Guards what follows, and the progress callback. */
    size_t done, total;    /* Of the plan's entries; those not selected count as done. */
    _Atomic gridcert_status status;
    gridcert_error error;
} round_of_visits;

/* A failure also stops the steps that are under way. They see the deadline for themselves. */
static bool is_stopped(void *context) {
    round_of_visits *self = context;
    bool has_failed = self->status && self->status != GRIDCERT_UNDECIDED;
    return has_failed || gc_is_cancelled(&self->whole.options);
}

static gc_budget share_for(round_of_visits *self, size_t index) {
    /* The last boards are the largest, and get the cores that the others are about to leave. */
    size_t after = self->visits.count - 1 - index;
    gc_budget share = self->whole;
    if (self->workers > 1) {
        share.options.threads /= after < self->workers ? (unsigned)after + 1 : self->workers;
        share.options.memory_limit = (share.options.memory_limit - 1) / self->workers + 1;
        share.held /= self->workers;
    }
    share.options.progress = NULL;
    share.options.cancelled = is_stopped;
    share.options.context = self;
    return share;
}

static gridcert_status take_step(round_of_visits *self, size_t index, gridcert_error *error) {
    GC_TRY(gc_budget_poll(&self->whole, error));
    visit *current = &self->visits.items[index];
    gc_causes causes;
    const gc_budget share = share_for(self, index), watched = gc_budget_watch(&share, &causes);
    gridcert_status status = self->pass->step(self->pass->context, current->entry, &watched, error);
    if (status != GRIDCERT_UNDECIDED) return status;
    current->is_postponed = self->workers > 1 && gc_causes_include(&causes, GC_CAUSE_MEMORY);
    GC_TRY(gc_budget_poll(&self->whole, error));
    return current->is_postponed || self->pass->may_leave_open ? GRIDCERT_OK : status;
}

static void pay_visit(void *context, size_t index, unsigned worker) {
    (void)worker;
    round_of_visits *self = context;
    if (self->status) return;
    self->visits.items[index].is_postponed = false;
    gridcert_error error;
    gridcert_status status = take_step(self, index, &error);

    pthread_mutex_lock(&self->mutex);
    /* A failure matters more than a limit that another step has met. */
    if (status && (!self->status || self->status == GRIDCERT_UNDECIDED)) {
        self->error = error;
        self->status = status;
    }
    if (!self->visits.items[index].is_postponed) self->done++;
    gc_budget_progress(&self->whole, self->pass->stage, self->done, self->total);
    pthread_mutex_unlock(&self->mutex);
}

static gridcert_status pay_visits(round_of_visits *self, const gc_plan *plan,
                                  gridcert_error *error) {
    for (gc_entry *entry = plan->entries; entry < plan->entries + plan->count; entry++)
        if (self->pass->selects(plan, entry) && !GC_PUSH(&self->visits, (visit){.entry = entry}))
            return gc_out_of_memory(error);
    self->total = plan->count;
    self->done = plan->count - self->visits.count;
    self->whole.held += self->visits.count * sizeof(visit);
    self->workers = self->whole.options.threads;
    if (self->workers > self->visits.count) self->workers = (unsigned)self->visits.count;
    gc_parallel_for(self->workers, self->visits.count, pay_visit, self);

    self->workers = 1;
    for (size_t index = 0; index < self->visits.count; index++)
        if (self->visits.items[index].is_postponed) pay_visit(self, index, 0);
    if (self->status) return gc_fail(error, self->status, "%s", self->error.message);
    return GRIDCERT_OK;
}

gridcert_status gc_for_each_entry(const gc_plan *plan, const gc_entry_pass *pass,
                                  const gc_budget *budget, gridcert_error *error) {
    round_of_visits self = {.pass = pass, .whole = *budget, .mutex = PTHREAD_MUTEX_INITIALIZER};
    gridcert_status status = pay_visits(&self, plan, error);
    free(self.visits.items);
    pthread_mutex_destroy(&self.mutex);
    return status;
}

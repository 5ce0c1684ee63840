#include "src/table/each.h"

#include "models/support/error.h"
#include "models/support/parallel.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    const gc_plan *plan;
    const char *stage;
    gc_entry_step *step;
    void *context;
    gc_budget whole;
    unsigned workers;
    bool *postponed;

    pthread_mutex_t mutex; /* Guards what follows, and the progress callback. */
    size_t done;
    _Atomic gridcert_status status;
    gridcert_error error;
} sweep;

/* A failure also stops the steps that are under way. */
static bool is_stopped(void *context) {
    sweep *self = context;
    return self->status || gc_budget_poll(&self->whole, NULL);
}

static gc_budget share_for(sweep *self, size_t index) {
    /* The last boards are the largest, and get the cores that the others are about to leave. */
    size_t after = self->plan->count - 1 - index;
    gc_budget share = self->whole;
    if (self->workers > 1) {
        share.options.threads /= after < self->workers ? (unsigned)after + 1 : self->workers;
        share.options.memory_limit = (share.options.memory_limit - 1) / self->workers + 1;
    }
    share.options.progress = NULL;
    share.options.cancelled = is_stopped;
    share.options.context = self;
    return share;
}

static void visit(void *context, size_t index, unsigned worker) {
    (void)worker;
    sweep *self = context;
    if (self->status) return;
    gridcert_error error;
    gc_budget share = share_for(self, index);
    bool alone = self->workers == 1;
    gridcert_status status = gc_budget_poll(&self->whole, &error);
    if (!status) {
        status = self->step(self->context, &self->plan->entries[index], &share, alone, &error);
        self->postponed[index] = status == GRIDCERT_UNDECIDED && !alone;
        if (self->postponed[index]) return;
    }
    pthread_mutex_lock(&self->mutex);
    if (status && !self->status) {
        self->error = error;
        self->status = status;
    }
    gc_budget_progress(&self->whole, self->stage, ++self->done, self->plan->count);
    pthread_mutex_unlock(&self->mutex);
}

gridcert_status gc_for_each_entry(const gc_plan *plan, const char *stage, gc_entry_step *step,
                                  void *context, const gc_budget *budget, gridcert_error *error) {
    if (!plan->count) return GRIDCERT_OK;
    sweep self = {plan, stage, step, context, *budget, .mutex = PTHREAD_MUTEX_INITIALIZER};
    self.whole.deadline = INFINITY;
    self.workers = budget->options.threads;
    if (self.workers > plan->count) self.workers = (unsigned)plan->count;
    self.postponed = calloc(plan->count, sizeof *self.postponed);
    if (!self.postponed) return gc_out_of_memory(error);

    gc_parallel_for(self.workers, plan->count, visit, &self);
    self.workers = 1;
    for (size_t index = 0; index < plan->count; index++)
        if (self.postponed[index]) visit(&self, index, 0);

    free(self.postponed);
    pthread_mutex_destroy(&self.mutex);
    if (self.status && error) *error = self.error;
    return self.status ? self.status : gc_budget_poll(&self.whole, error);
}

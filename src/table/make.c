#include "models/support/error.h"
#include "src/table/each.h"
#include "src/table/entry.h"
#include "src/table/formats.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    gc_folder folder;
    gc_budget budget;
    gc_lemma_cache *lemmas;
    atomic_size_t reused;
} maker;

/* A board has until the earlier of its own deadline and the table's. */
static gc_budget with_deadline(const maker *self, const gc_budget *share) {
    gc_budget budget = *share;
    budget.deadline = self->budget.deadline;
    double limit = self->folder.plan->spec.board_time_limit, own = gc_now() + limit;
    if (limit > 0 && own < budget.deadline) {
        budget.deadline = own;
        budget.options.time_limit = limit;
    }
    return budget;
}

static gridcert_status settle(void *context, gc_entry *entry, const gc_budget *share, bool alone,
                              gridcert_error *error) {
    maker *self = context;
    /* Checking has no deadline, so that a time limit never costs a finished proof. */
    gridcert_status status =
        entry->rule ? GRIDCERT_OK : gc_entry_resume(&self->folder, entry, share, error);
    if (status) return status;
    if (gc_entry_is_optimal(entry)) {
        self->reused++;
        return GRIDCERT_OK;
    }
    gc_causes causes;
    gc_budget timed = with_deadline(self, share), budget = gc_budget_watch(&timed, &causes);
    if (entry->rule && gc_budget_poll(&budget, NULL)) return GRIDCERT_OK;
    status = gc_entry_prove(&self->folder, entry, &budget, self->lemmas, error);
    if (status != GRIDCERT_UNDECIDED || !entry->rule) return status;
    /* Bounds are an answer, unless a larger share of the memory might do better. */
    bool lacked_memory = !gc_entry_is_optimal(entry) && gc_causes_include(&causes, GC_CAUSE_MEMORY);
    return lacked_memory && !alone ? GRIDCERT_UNDECIDED : GRIDCERT_OK;
}

gridcert_status gridcert_table_make(const gridcert_table_spec *spec, const char *folder,
                                    const gridcert_options *options,
                                    gridcert_table_summary *summary, gridcert_error *error) {
    maker self = {.budget = gc_budget_start(options)};
    gc_plan plan = {.spec = *spec, .method = self.budget.options.method};
    gridcert_table_summary counts = {0};
    gridcert_status status = gc_plan_validate(&plan, error);
    if (!status) status = gc_formats_validate(&plan.spec, error);
    if (!status) status = gc_plan_list(&plan, error);
    if (!status && !(self.lemmas = gc_lemma_cache_new())) status = gc_out_of_memory(error);
    if (!status) status = gc_folder_open(&self.folder, folder, &plan, &self.budget, error);
    if (!status) {
        status = gc_for_each_entry(&plan, "boards", settle, &self, &self.budget, error);
        if (!status) status = gc_folder_finish(&self.folder, &counts, error);
        if (counts.written) counts.reused = self.reused;
        gc_folder_close(&self.folder);
    }
    if (self.lemmas) gc_lemma_cache_free(self.lemmas);
    free(plan.entries);
    if (summary) *summary = counts;
    return status;
}

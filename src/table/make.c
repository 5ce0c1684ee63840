/* Making a table: keep what the folder holds, prove the rest, and bound what is left. */
#include "src/table/claim.h"
#include "src/table/compare.h"
#include "src/table/each.h"
#include "src/table/entry.h"
#include "src/table/formats.h"
#include "src/table/manifest.h"
#include "verify/engines/lemma/cache.h"
#include "verify/engines/strip/engine.h"
#include "verify/engines/theorem/theorem.h"

#include <gridcert/prove.h>

#include <stdlib.h>

enum {
    /* Up to this many rows, each board of run 3 cites the theorem in its own file. */
    MOST_CITING_ROWS = 10000
};

/* How long after the time limit small files may still be read and written, and large ones. */
static const double file_grace_seconds = 0.2, view_grace_seconds = 0.4;

typedef struct {
    gc_plan plan;
    gc_folder folder;
    gc_budget budget;
    gc_given shared; /* What the boards share. */
    gc_comparison comparison;
} maker;

static gridcert_status choose_theorem(gc_plan *plan, gridcert_error *error) {
    const gridcert_theorem *given = plan->theorem;
    plan->theorem = given ? gridcert_theorem_for(given, plan->rule, plan->is_triangles)
                          : gc_plan_stored_theorem(plan);
    if (given && !gc_theorem_about(given, plan->rule))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem is about another rule");
    if (given && !plan->theorem)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem is not about %s",
                       plan->is_triangles ? "triangles" : "rectangles");
    const gridcert_board largest = gc_plan_largest(plan);
    if (!gc_theorem_covers(plan->theorem, &largest)) GC_TRY(gc_check_has_cells(&largest, error));
    if (plan->theorem || plan->method != GRIDCERT_METHOD_THEOREM) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "no theorem is stored for this rule and wrap");
}

/* Once one row needs the theorem, checking the table includes checking that. */
static bool needs_theorem(const gc_plan *plan) {
    if (!plan->theorem) return false;
    if (*plan->theorem_hash || plan->method == GRIDCERT_METHOD_THEOREM) return true;
    const gridcert_board largest = gc_plan_largest(plan);
    return !gc_request_for(&largest, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_AUTO, NULL)
                .avoids_theorem;
}

/* That keeps such a table in version 1 of the folder. */
static bool cites_in_files(const gc_plan *plan) {
    return gc_plan_is_cited_whole(plan) && gc_manifest_version(plan) == 1 &&
           gc_plan_row_count(plan) <= MOST_CITING_ROWS;
}

/* The budget, to end so that the views can be written by `seconds` after the time limit. */
static gc_budget before_views(const maker *self, double seconds) {
    gc_budget budget = self->budget;
    budget.deadline += seconds - gc_formats_seconds(&self->plan);
    budget.deadline -= gc_comparison_seconds(&self->comparison, &self->plan);
    return budget;
}

static bool is_open(const gc_plan *plan, const gc_entry *entry) {
    return !gc_entry_is_settled(plan, entry);
}

static gridcert_status prove_entry(void *context, gc_entry *entry, const gc_budget *share,
                                   gridcert_error *error) {
    const maker *self = context;
    /* A board has until the earlier of its own deadline and the table's. */
    gc_budget budget = *share;
    gc_tune(&budget.options, GC_DRAW, 0);
    double limit = self->plan.spec.board_time_limit, own = gc_now() + limit;
    if (limit > 0 && own < budget.deadline) {
        budget.deadline = own;
        budget.options.time_limit = limit;
    }
    return gc_entry_prove(&self->folder, entry, &budget, &self->shared, error);
}

static gridcert_status prove_open_entries(maker *self, gridcert_error *error) {
    const gc_entry_pass pass = {"boards", is_open, prove_entry, self, .may_leave_open = true};
    const gc_budget budget = before_views(self, 0);
    gc_given *shared = &self->shared;
    *shared = (gc_given){.lemmas = gc_lemma_cache_new(), .strips = gc_strip_cache_new()};
    gridcert_status status = shared->lemmas && shared->strips
                                 ? gc_for_each_entry(&self->plan, &pass, &budget, error)
                                 : gc_out_of_memory(error);
    gc_lemma_cache_free(shared->lemmas);
    gc_strip_cache_free(shared->strips);
    if (status && status != GRIDCERT_UNDECIDED) return status;
    if (!gc_is_cancelled(&budget.options)) return GRIDCERT_OK;
    return gc_stop(&budget, GC_CAUSE_DEADLINE, error, "interrupted");
}

/* Gives each entry that is not decided the theorem's value, or else plain bounds. Each gets a
 * certificate of those for as long as there is time to write one. */
static gridcert_status close_open_entries(const maker *self, gridcert_error *error) {
    const gc_plan *plan = &self->plan;
    const gc_budget budget = before_views(self, file_grace_seconds);
    bool has_time = true, cites = plan->theorem && cites_in_files(plan);
    for (gc_entry *entry = plan->entries; entry < plan->entries + plan->count; entry++) {
        if (gc_entry_is_decided(entry)) continue;
        if (cites && has_time)
            GC_TRY(gc_entry_cite(&self->folder, entry, error));
        else
            gc_entry_rest_on_theorem(plan, entry);
        if (entry->known.basis == GC_BASIS_NONE && has_time)
            GC_TRY(gc_entry_bound(&self->folder, entry, &self->budget, error));
        if (has_time) has_time = !gc_budget_poll(&budget, NULL);
    }
    if (!gc_is_cancelled(&budget.options)) return GRIDCERT_OK;
    return gc_stop(&budget, GC_CAUSE_DEADLINE, error, "interrupted");
}

static gridcert_status fill_folder(maker *self, gridcert_table_summary *summary,
                                   gridcert_error *error) {
    gc_plan *plan = &self->plan;
    /* Without the time to check them all, a new table would lose what they prove. */
    gc_budget budget = self->budget;
    budget.deadline += file_grace_seconds;
    gridcert_status status = gc_entries_resume(&self->folder, &budget, error);
    if (status == GRIDCERT_UNDECIDED)
        gc_describe(error, "%s while the certificates in %s were checked; the table is unchanged",
                    error->message, self->folder.path);
    if (status) return status;
    size_t reused = 0;
    for (size_t k = 0; k < plan->count; k++) reused += !is_open(plan, &plan->entries[k]);

    if (needs_theorem(plan) && !cites_in_files(plan)) gc_entries_rest_on_theorem(plan);
    if (plan->method != GRIDCERT_METHOD_THEOREM || cites_in_files(plan))
        GC_TRY(prove_open_entries(self, error));
    GC_TRY(close_open_entries(self, error));

    budget.deadline = self->budget.deadline + view_grace_seconds;
    status = gc_folder_finish(&self->folder, &budget, summary, error);
    if (!summary->written) return status;
    summary->reused = reused;
    GC_TRY(gc_comparison_finish(&self->comparison, plan, summary, error));
    return status;
}

static gridcert_status make(maker *self, const char *folder, gridcert_table_summary *summary,
                            gridcert_error *error) {
    gc_plan *plan = &self->plan;
    GC_TRY(gc_plan_validate(plan, error));
    GC_TRY(gc_formats_validate(plan, error));
    GC_TRY(choose_theorem(plan, error));
    GC_TRY(gc_plan_list(plan, &self->budget, error));

    gc_budget budget = self->budget;
    budget.deadline += file_grace_seconds;
    GC_TRY(gc_comparison_start(&self->comparison, plan, &budget, error));
    self->budget.held = budget.held;
    GC_TRY(gc_entries_start(plan, &budget, error));
    GC_TRY(gc_folder_open(&self->folder, folder, plan, needs_theorem(plan), &budget, error));
    gridcert_status status = fill_folder(self, summary, error);
    gc_folder_close(&self->folder);
    return status;
}

static gridcert_status plan_for(const gridcert_table_spec *spec, gc_plan *plan,
                                gridcert_error *error) {
    if ((unsigned)spec->wrap > GRIDCERT_WRAP_BOTH)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no wrap %d", (int)spec->wrap);
    *plan = (gc_plan){.spec = *spec,
                      .wrap = spec->wrap,
                      .is_squares = spec->is_squares || spec->is_triangles,
                      .is_triangles = spec->is_triangles,
                      .theorem = spec->theorem};
    if (spec->shows_blanks) plan->spec.formats |= GC_TABLE_BLANKS;
    if (spec->has_counts || spec->comparison.is_of_counts) plan->spec.formats |= GC_TABLE_COUNTS;
    if (spec->theorem) gc_plan_name_theorem(plan);
    const gridcert_rule *rule = spec->rule ? spec->rule : gc_run_rule(GRIDCERT_DEFAULT_RUN);
    if (spec->is_triangles) return gc_rule_on_hexagons(rule, &plan->rule, error);
    plan->rule = gc_rule_copy(rule);
    return plan->rule ? GRIDCERT_OK : gc_out_of_memory(error);
}

gridcert_status gridcert_table_write(const gridcert_table_spec *spec, const char *folder,
                                     const gridcert_options *options,
                                     gridcert_table_summary *summary, gridcert_error *error) {
    maker self = {.budget = gc_budget_start(options)};
    gridcert_table_summary counts = {0};
    gridcert_error unwanted;
    gridcert_status status = plan_for(spec, &self.plan, error);
    self.plan.method = self.budget.options.method;
    if (!status) status = make(&self, folder, &counts, error ? error : &unwanted);
    gc_comparison_release(&self.comparison);
    gc_plan_release(&self.plan);
    if (summary) *summary = counts;
    return status;
}

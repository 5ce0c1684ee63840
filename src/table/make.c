/* Making a table: keep what the folder holds, prove the rest, and bound what is left. */
#include "src/table/claim.h"
#include "src/table/each.h"
#include "src/table/entry.h"
#include "src/table/formats.h"
#include "src/table/manifest.h"
#include "verify/engines/theorem/theorem.h"

#include <gridcert/prove.h>

#include <stdlib.h>

enum {
    /* Up to this many rows, each board of the classic puzzle cites the theorem in its own file. */
    MOST_CITING_ROWS = 10000
};

/* How long after the time limit small files may still be read and written, and large ones. */
static const double file_grace_seconds = 0.2, view_grace_seconds = 0.4;

struct gridcert_table {
    gc_plan plan; /* Not yet validated, and with no method. */
};

typedef struct {
    gc_plan plan;
    gc_folder folder;
    gc_budget budget;
    gridcert_settings settings; /* What the boards share. */
} maker;

gridcert_status gridcert_table_new(const gridcert_table_spec *spec, const gridcert_rule *rule,
                                   gridcert_wrap wrap, gridcert_table **table,
                                   gridcert_error *error) {
    *table = NULL;
    if ((unsigned)wrap > GRIDCERT_WRAP_BOTH)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no wrap %d", (int)wrap);
    gc_plan plan = {.spec = *spec, .wrap = wrap};
    if (rule)
        plan.rule = gc_rule_copy(rule);
    else
        GC_TRY(
            gridcert_rule_of_run(spec->run ? spec->run : GRIDCERT_DEFAULT_RUN, &plan.rule, error));
    *table = plan.rule ? malloc(sizeof **table) : NULL;
    if (!*table) {
        gc_plan_release(&plan);
        return gc_out_of_memory(error);
    }
    (*table)->plan = plan;
    return GRIDCERT_OK;
}

void gridcert_table_free(gridcert_table *table) {
    if (table) gc_plan_release(&table->plan);
    free(table);
}

void gridcert_table_keep_squares(gridcert_table *table) {
    table->plan.is_squares = true;
}

void gridcert_table_use_theorem(gridcert_table *table, const gridcert_theorem *theorem) {
    table->plan.theorem = theorem;
    table->plan.theorem_hash[0] = '\0';
    if (theorem) gc_plan_name_theorem(&table->plan);
}

static gridcert_status choose_theorem(gc_plan *plan, gridcert_error *error) {
    if (plan->theorem && !gridcert_rule_equal(gridcert_theorem_rule(plan->theorem), plan->rule))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem is about another rule");
    if (!plan->theorem) plan->theorem = gc_plan_stored_theorem(plan);
    if (plan->theorem || plan->method != GRIDCERT_METHOD_THEOREM) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "no theorem is stored for this rule and wrap");
}

/* Once one row needs the theorem, checking the table includes checking that. */
static bool needs_theorem(const gc_plan *plan) {
    if (!plan->theorem) return false;
    if (*plan->theorem_hash || plan->method == GRIDCERT_METHOD_THEOREM) return true;
    gridcert_board largest = gc_plan_board(plan, plan->spec.length.last, plan->spec.height.last);
    return gridcert_choose_method(&largest, GRIDCERT_GOAL_CERTIFICATE) == GRIDCERT_METHOD_THEOREM;
}

/* That keeps such a table in version 1 of the folder. */
static bool cites_in_files(const gc_plan *plan) {
    gridcert_board board = gc_plan_board(plan, 1, 1);
    return gc_is_classic(&board) && gc_manifest_version(plan) == 1 &&
           gc_plan_row_count(plan) <= MOST_CITING_ROWS;
}

/* The budget, to end so that the views can be written by `seconds` after the time limit. */
static gc_budget before_views(const maker *self, double seconds) {
    gc_budget budget = self->budget;
    budget.deadline += seconds - gc_formats_seconds(&self->plan);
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
    double limit = self->plan.spec.board_time_limit, own = gc_now() + limit;
    if (limit > 0 && own < budget.deadline) {
        budget.deadline = own;
        budget.options.time_limit = limit;
    }
    return gc_entry_prove(&self->folder, entry, &budget, &self->settings, error);
}

static gridcert_status prove_open_entries(maker *self, gridcert_error *error) {
    const gc_entry_pass pass = {"boards", is_open, prove_entry, self, .may_leave_open = true};
    const gc_budget budget = before_views(self, 0);
    gridcert_settings *shared = &self->settings;
    *shared = (gridcert_settings){.lemmas = gc_lemma_cache_new(), .strips = gc_strip_cache_new()};
    gridcert_status status = shared->lemmas && shared->strips
                                 ? gc_for_each_entry(&self->plan, &pass, &budget, error)
                                 : gc_out_of_memory(error);
    gc_lemma_cache_free(shared->lemmas);
    gc_strip_cache_free(shared->strips);
    if (status && status != GRIDCERT_UNDECIDED) return status;
    if (!gc_is_cancelled(&budget.options)) return GRIDCERT_OK;
    return gc_stop(&budget, GC_CAUSE_CANCELLED, error, "interrupted");
}

/* Gives each entry that is not optimal the theorem's value, or else plain bounds. Each gets a
 * certificate of those for as long as there is time to write one. */
static gridcert_status close_open_entries(const maker *self, gridcert_error *error) {
    const gc_plan *plan = &self->plan;
    const gc_budget budget = before_views(self, file_grace_seconds);
    bool has_time = true, cites = plan->theorem && cites_in_files(plan);
    for (gc_entry *entry = plan->entries; entry < plan->entries + plan->count; entry++) {
        if (gc_entry_is_optimal(entry)) continue;
        if (cites && has_time)
            GC_TRY(gc_entry_cite(&self->folder, entry, error));
        else
            GC_TRY(gc_entry_rest_on_theorem(plan, entry, error));
        if (entry->known.basis == GC_BASIS_NONE && has_time)
            GC_TRY(gc_entry_bound(&self->folder, entry, &self->budget, error));
        if (has_time) has_time = !gc_budget_poll(&budget, NULL);
    }
    if (!gc_is_cancelled(&budget.options)) return GRIDCERT_OK;
    return gc_stop(&budget, GC_CAUSE_CANCELLED, error, "interrupted");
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

    if (needs_theorem(plan) && !cites_in_files(plan))
        GC_TRY(gc_entries_rest_on_theorem(plan, error));
    if (plan->method != GRIDCERT_METHOD_THEOREM || cites_in_files(plan))
        GC_TRY(prove_open_entries(self, error));
    GC_TRY(close_open_entries(self, error));

    budget.deadline = self->budget.deadline + view_grace_seconds;
    status = gc_folder_finish(&self->folder, &budget, summary, error);
    if (summary->written) summary->reused = reused;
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
    GC_TRY(gc_entries_validate(plan, &budget, error));
    GC_TRY(gc_folder_open(&self->folder, folder, plan, needs_theorem(plan), &budget, error));
    gridcert_status status = fill_folder(self, summary, error);
    gc_folder_close(&self->folder);
    return status;
}

gridcert_status gridcert_table_write(const gridcert_table *table, const char *folder,
                                     const gridcert_options *options,
                                     gridcert_table_summary *summary, gridcert_error *error) {
    maker self = {.plan = table->plan, .budget = gc_budget_start(options)};
    self.plan.method = self.budget.options.method;
    gridcert_table_summary counts = {0};
    gridcert_error unwanted;
    gridcert_status status = make(&self, folder, &counts, error ? error : &unwanted);
    gc_plan_unlist(&self.plan); /* The rule is the table's. */
    if (summary) *summary = counts;
    return status;
}

gridcert_status gridcert_table_make(const gridcert_table_spec *spec, const char *folder,
                                    const gridcert_options *options,
                                    gridcert_table_summary *summary, gridcert_error *error) {
    if (summary) *summary = (gridcert_table_summary){0};
    gridcert_table *table;
    GC_TRY(gridcert_table_new(spec, NULL, GRIDCERT_WRAP_NONE, &table, error));
    gridcert_status status = gridcert_table_write(table, folder, options, summary, error);
    gridcert_table_free(table);
    return status;
}

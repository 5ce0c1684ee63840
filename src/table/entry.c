#include "src/table/entry.h"

#include "models/puzzle/normal.h"
#include "models/puzzle/sets.h"
#include "src/solve/check.h"
#include "src/solve/count.h"
#include "src/solve/prove.h"
#include "src/table/each.h"
#include "verify/engines/theorem/theorem.h"

#include <stdlib.h>
#include <string.h>

/* Under a rule that is not general, the empty board is legal if any is. */
gridcert_status gc_entries_start(gc_plan *plan, const gc_budget *budget, gridcert_error *error) {
    if (plan->rule->is_general) return GRIDCERT_OK;
    for (gc_entry *entry = plan->entries; entry < plan->entries + plan->count; entry++) {
        const gridcert_board board = gc_plan_rectangle(plan, entry->length, entry->height);
        if (plan->rule->has_plus) GC_TRY(gc_budget_poll(budget, error));
        if (gc_has_empty_set(&board)) {
            plan->lacks_boards = true;
        } else {
            entry->known.lower = 0;
            entry->known.upper = gc_area(&board);
        }
    }
    return GRIDCERT_OK;
}

/* What a board's own certificate gives, by one of the methods of check_method_of. */
static gc_finding finding_of(const gc_plan *plan, int64_t lower, int64_t upper,
                             const char *method) {
    bool cites = gc_plan_is_cited_whole(plan) && strcmp(method, "theorem") == 0;
    return (gc_finding){lower, upper, method, NULL, cites ? GC_BASIS_CITATION : GC_BASIS_PROOF};
}

/* One try at an entry. */
typedef struct {
    const gc_folder *folder;
    gc_entry *entry;
    gc_budget budget;
    const gc_given *given; /* May be NULL. */
} attempt;

typedef gridcert_status board_job(const attempt *self, const gridcert_board *board,
                                  gridcert_error *error);

static gridcert_status on_board(attempt self, board_job *job, gridcert_error *error) {
    const gc_plan *plan = self.folder->plan;
    const gridcert_board rectangle =
        gc_plan_rectangle(plan, self.entry->length, self.entry->height);
    if (!plan->is_triangles) return job(&self, &rectangle, error);
    gridcert_board *triangle;
    GC_TRY(gridcert_board_hexagonal(GRIDCERT_TRIANGLE, rectangle.length, plan->rule, &triangle,
                                    error));
    self.budget.held += (uint64_t)gc_area(triangle);
    const gridcert_status status = job(&self, triangle, error);
    gridcert_board_free(triangle);
    return status;
}

/* Stores the certificate of a call that returned `status`, and releases its result. */
static gridcert_status keep_result(const attempt *self, gridcert_status status,
                                   gridcert_result *result, gridcert_error *error) {
    if (gc_has_bounds(status) && result->certificate) {
        bool is_trivial = result->method == GRIDCERT_METHOD_AUTO;
        gc_finding found =
            finding_of(self->folder->plan, result->lower, result->upper,
                       is_trivial ? "trivial" : gridcert_method_name(result->method));
        gridcert_status stored =
            gc_folder_store(self->folder, self->entry, &found, result->certificate,
                            result->certificate_size, error);
        if (stored) status = stored;
    }
    gridcert_result_release(result);
    return status;
}

/* A cancelled run writes no table, so it has no use for bounds. Nor for an optimum: its proof may
 * not be the one that an unbroken run finds, and resuming would keep it. */
static gridcert_status prove_optimum(const attempt *self, const gridcert_board *board,
                                     gridcert_error *error) {
    gridcert_result result;
    gridcert_status status =
        gc_prove(board, GRIDCERT_GOAL_CERTIFICATE, &self->budget, self->given, &result, error);
    if (!gc_has_bounds(status) || !gc_is_cancelled(&self->budget.options))
        return keep_result(self, status, &result, error);
    gridcert_result_release(&result);
    return gc_stop(&self->budget, GC_CAUSE_DEADLINE, error, "interrupted");
}

static gridcert_status count_boards(const attempt *self, const gridcert_board *board,
                                    gridcert_error *error) {
    gridcert_tally *tally;
    gridcert_status status = gc_count(board, false, self->budget, &tally, error);
    if (!status) {
        gc_finding found = finding_of(self->folder->plan, tally->lower, tally->upper, "dp");
        found.count = tally->boards;
        status = gc_folder_store(self->folder, self->entry, &found, tally->certificate,
                                 strlen(tally->certificate), error);
        tally->boards = found.count; /* NULL if the entry has taken it. */
    }
    gridcert_tally_free(tally);
    return status;
}

/* The optimum comes first, so that the row has it even if the count is out of reach. */
gridcert_status gc_entry_prove(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                               const gc_given *given, gridcert_error *error) {
    const attempt self = {folder, entry, *budget, given};
    if (!gc_entry_is_decided(entry)) GC_TRY(on_board(self, prove_optimum, error));
    if (gc_entry_is_settled(folder->plan, entry)) return GRIDCERT_OK;
    return on_board(self, count_boards, error);
}

static gridcert_status bound_plainly(const attempt *self, const gridcert_board *board,
                                     gridcert_error *error) {
    gc_normal normal;
    gridcert_result result = {0};
    gridcert_status status = gc_normal_open(&normal, board, &self->budget, error);
    if (!status) {
        gc_request request =
            gc_request_for(&normal.board, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_AUTO, NULL);
        request.methods = GC_METHOD(AUTO);
        status = gc_prove_request(&request, self->budget, &result, error);
    }
    gc_normal_close(&normal);
    status = keep_result(self, status, &result, error);
    return status == GRIDCERT_UNDECIDED ? GRIDCERT_OK : status;
}

gridcert_status gc_entry_bound(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                               gridcert_error *error) {
    attempt self = {folder, entry, .budget = *budget};
    gc_tune(&self.budget.options, GC_DRAW, 0);
    self.budget.options.method = GRIDCERT_METHOD_AUTO;
    return on_board(self, bound_plainly, error);
}

gridcert_status gc_entry_cite(const gc_folder *folder, gc_entry *entry, gridcert_error *error) {
    const gridcert_options options = {.method = GRIDCERT_METHOD_THEOREM};
    attempt self = {folder, entry, .budget = gc_budget_start_clock(&options)};
    gc_tune(&self.budget.options, GC_DRAW, 0);
    return on_board(self, prove_optimum, error);
}

/* A size with no legal board gets a certificate of its own, which takes no search. */
void gc_entry_rest_on_theorem(const gc_plan *plan, gc_entry *entry) {
    if (gc_entry_is_decided(entry)) return;
    const int64_t value = gc_theorem_optimum(plan->theorem, entry->length, entry->height);
    if (value != GRIDCERT_NO_VALUE)
        gc_entry_take(entry, &(gc_finding){value, value, "theorem", NULL, GC_BASIS_THEOREM});
}

void gc_entries_rest_on_theorem(const gc_plan *plan) {
    for (size_t k = 0; k < plan->count; k++) gc_entry_rest_on_theorem(plan, &plan->entries[k]);
}

static gridcert_status take_report(const gc_plan *plan, const gc_entry *entry, check_report *report,
                                   gc_finding *found, gridcert_error *error) {
    if (!gc_plan_is_claimed(plan, entry, report))
        return gc_fail(error, GRIDCERT_WRONG, "it is about another board: %s", report->text);
    const char *method = check_method_of(report->proof);
    if (!gc_plan_admits(plan, method))
        return gc_fail(error, GRIDCERT_WRONG, "it rests on %s, and the table on %s", method,
                       gridcert_method_name(plan->method));
    *found = finding_of(plan, report->lower, report->upper, method);
    found->count = report->count;
    report->count = NULL;
    return GRIDCERT_OK;
}

gridcert_status gc_entry_check(const char *folder, const gc_plan *plan, const gc_entry *entry,
                               const gc_budget *budget, gc_buffer *text, gc_finding *found,
                               gridcert_error *error) {
    char name[GC_ENTRY_NAME_SIZE];
    gridcert_status status =
        gc_folder_read(folder, gc_plan_name_of(plan, entry, name), budget, text, error);
    if (status) return status == GRIDCERT_BAD_INPUT ? GRIDCERT_WRONG : status;

    gc_budget rest = *budget;
    rest.held += text->size;
    check_report report = {0};
    gridcert_error cause;
    status = gc_check_with((check_request){.text = text->data, .size = text->size}, &rest, &report,
                           &cause);
    if (!status) status = take_report(plan, entry, &report, found, &cause);
    check_report_release(&report);
    if (status) gc_describe(error, "%s/%s: %s", folder, name, cause.message);
    return status;
}

bool gc_entry_has_file(const gc_plan *plan, const gc_entry *entry) {
    (void)plan;
    return entry->has_file;
}

static gridcert_status resume(void *context, gc_entry *entry, const gc_budget *share,
                              gridcert_error *error) {
    const gc_folder *folder = context;
    gc_buffer text = {0};
    gc_finding found = {0};
    gridcert_status status =
        gc_entry_check(folder->path, folder->plan, entry, share, &text, &found, error);
    gc_buffer_free(&text);
    if (!status) gc_entry_take(entry, &found);
    if (status && status != GRIDCERT_WRONG) return status;
    if (gc_entry_is_settled(folder->plan, entry)) return GRIDCERT_OK;
    return gc_folder_guard_certificate(folder, entry, share, error);
}

gridcert_status gc_entries_resume(const gc_folder *folder, const gc_budget *budget,
                                  gridcert_error *error) {
    const gc_entry_pass pass = {"checking", gc_entry_has_file, resume, (void *)folder,
                                .may_leave_open = false};
    return gc_for_each_entry(folder->plan, &pass, budget, error);
}

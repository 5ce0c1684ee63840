#include "src/table/entry.h"

#include "models/puzzle/sets.h"

#include "models/encode/certificate.h"
#include "src/solve/check.h"
#include "src/solve/count.h"
#include "src/solve/prove.h"
#include "src/table/each.h"
#include "verify/engines/theorem/theorem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static gridcert_board board_of(const gc_plan *plan, const gc_entry *entry) {
    return gc_plan_board(plan, entry->length, entry->height);
}

gridcert_status gc_entries_validate(const gc_plan *plan, const gc_budget *budget,
                                    gridcert_error *error) {
    for (size_t k = 0; plan->rule->has_plus && k < plan->count; k++) {
        const gridcert_board size = board_of(plan, &plan->entries[k]);
        GC_TRY(gc_budget_poll(budget, error));
        gridcert_error cause = {"no board is legal"};
        if (gc_has_empty_set(&size))
            return gc_fail(error, GRIDCERT_BAD_INPUT, "%" PRId64 "x%" PRId64 ": %s", size.length,
                           size.height, cause.message);
    }
    return GRIDCERT_OK;
}

/* What the board's own certificate gives, by one of the methods of check_method_of. */
static gc_finding finding_of(const gridcert_board *board, int64_t lower, int64_t upper,
                             const char *method) {
    bool cites = gc_is_cited_whole(board) && strcmp(method, "theorem") == 0;
    return (gc_finding){lower, upper, method, NULL, cites ? GC_BASIS_CITATION : GC_BASIS_PROOF};
}

/* Stores the certificate of a call that returned `status`, and releases its result. */
static gridcert_status keep_result(const gc_folder *folder, gc_entry *entry, gridcert_status status,
                                   gridcert_result *result, gridcert_error *error) {
    if ((!status || status == GRIDCERT_UNDECIDED) && result->certificate) {
        const gridcert_board board = board_of(folder->plan, entry);
        bool is_trivial = result->method == GRIDCERT_METHOD_AUTO;
        gc_finding found =
            finding_of(&board, result->lower, result->upper,
                       is_trivial ? "trivial" : gridcert_method_name(result->method));
        gridcert_status stored = gc_folder_store(folder, entry, &found, result->certificate,
                                                 result->certificate_size, error);
        if (stored) status = stored;
    }
    gridcert_result_release(result);
    return status;
}

/* A cancelled run writes no table, so it has no use for bounds. Nor for an optimum: its proof may
 * not be the one that an unbroken run finds, and resuming would keep it. */
static bool is_unwanted(gridcert_status status, const gc_budget *budget) {
    return (!status || status == GRIDCERT_UNDECIDED) && gc_is_cancelled(&budget->options);
}

static gridcert_status prove_maximum(const gc_folder *folder, gc_entry *entry,
                                     const gc_budget *budget, const gc_given *given,
                                     gridcert_error *error) {
    const gridcert_board board = board_of(folder->plan, entry);
    gridcert_result result;
    gridcert_status status =
        gc_prove(&board, GRIDCERT_GOAL_CERTIFICATE, budget, given, &result, error);
    if (!is_unwanted(status, budget)) return keep_result(folder, entry, status, &result, error);
    gridcert_result_release(&result);
    return gc_stop(budget, GC_CAUSE_DEADLINE, error, "interrupted");
}

static gridcert_status count_boards(const gc_folder *folder, gc_entry *entry,
                                    const gc_budget *budget, gridcert_error *error) {
    const gridcert_board board = board_of(folder->plan, entry);
    gridcert_tally *tally;
    gridcert_status status = gc_count(&board, false, *budget, &tally, error);
    if (!status) {
        gc_finding found = finding_of(&board, tally->lower, tally->upper, "dp");
        found.count = tally->boards;
        status = gc_folder_store(folder, entry, &found, tally->certificate,
                                 strlen(tally->certificate), error);
        tally->boards = found.count; /* NULL if the entry has taken it. */
    }
    gridcert_tally_free(tally);
    return status;
}

/* The maximum comes first, so that the row has it even if the count is out of reach. */
gridcert_status gc_entry_prove(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                               const gc_given *given, gridcert_error *error) {
    if (!gc_entry_is_optimal(entry)) GC_TRY(prove_maximum(folder, entry, budget, given, error));
    if (gc_entry_is_settled(folder->plan, entry)) return GRIDCERT_OK;
    return count_boards(folder, entry, budget, error);
}

gridcert_status gc_entry_bound(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                               gridcert_error *error) {
    const gridcert_board board = board_of(folder->plan, entry);
    gridcert_result result;
    gc_request request =
        gc_request_for(&board, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_AUTO, NULL);
    request.methods = GC_METHOD(AUTO);
    gc_budget plain = *budget;
    gc_tune(&plain.options, GC_DRAW, 0);
    plain.options.method = GRIDCERT_METHOD_AUTO;
    gridcert_status status = gc_prove_request(&request, plain, &result, error);
    status = keep_result(folder, entry, status, &result, error);
    return status == GRIDCERT_UNDECIDED ? GRIDCERT_OK : status;
}

gridcert_status gc_entry_cite(const gc_folder *folder, gc_entry *entry, gridcert_error *error) {
    const gridcert_board board = board_of(folder->plan, entry);
    gc_budget budget =
        gc_budget_start_clock(&(gridcert_options){.method = GRIDCERT_METHOD_THEOREM});
    gc_tune(&budget.options, GC_DRAW, 0);
    gridcert_result result;
    const gridcert_status status =
        gc_prove(&board, GRIDCERT_GOAL_CERTIFICATE, &budget, NULL, &result, error);
    return keep_result(folder, entry, status, &result, error);
}

gridcert_status gc_entry_rest_on_theorem(const gc_plan *plan, gc_entry *entry,
                                         gridcert_error *error) {
    if (!plan->theorem || gc_entry_is_optimal(entry)) return GRIDCERT_OK;
    int64_t value;
    gridcert_status status =
        gridcert_theorem_maximum(plan->theorem, entry->length, entry->height, &value, error);
    if (status) return status == GRIDCERT_UNDECIDED ? GRIDCERT_OK : status;
    gc_entry_take(entry, &(gc_finding){value, value, "theorem", NULL, GC_BASIS_THEOREM});
    return GRIDCERT_OK;
}

gridcert_status gc_entries_rest_on_theorem(const gc_plan *plan, gridcert_error *error) {
    for (size_t k = 0; k < plan->count; k++)
        GC_TRY(gc_entry_rest_on_theorem(plan, &plan->entries[k], error));
    return GRIDCERT_OK;
}

static gridcert_status take_report(const gc_plan *plan, const gc_entry *entry, check_report *report,
                                   gc_finding *found, gridcert_error *error) {
    const gridcert_board board = board_of(plan, entry);
    bool has_rule = report->run == plan->rule->run &&
                    (report->run || strcmp(report->rule, plan->patterns.data) == 0);
    if (!report->proof || report->outline != CHECK_RECTANGLE || report->length != board.length ||
        report->height != board.height || !has_rule || (int)report->wrap != (int)board.wrap)
        return gc_fail(error, GRIDCERT_WRONG, "it is about another board: %s", report->text);
    const char *method = check_method_of(report->proof);
    if (!gc_plan_admits(plan, method))
        return gc_fail(error, GRIDCERT_WRONG, "it rests on %s, and the table on %s", method,
                       gridcert_method_name(plan->method));
    *found = finding_of(&board, report->lower, report->upper, method);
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

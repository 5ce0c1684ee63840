/* From a board to a checked answer: run the schedule, and report the incumbent. */
#include "src/solve/prove.h"

#include "models/puzzle/model.h"
#include "models/puzzle/normal.h"

#include "verify/engines/given.h"
#include "verify/engines/theorem/theorem.h"

#include <inttypes.h>
#include <stdlib.h>

static gridcert_status check_asked(const gc_request *request, const gc_budget *budget,
                                   gridcert_error *error) {
    const gridcert_board *board = request->board;
    const gridcert_theorem *theorem = request->theorem;
    if (request->given.theorem && !theorem)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem is about another rule");
    if (budget->options.method != GRIDCERT_METHOD_THEOREM || gc_theorem_covers(theorem, board))
        return GRIDCERT_OK;
    if (board->rule->depth || board->rule->has_slider)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "theorems are for rules with the piece X alone, and no slider");
    if (!gc_is_plain(board) && board->hexagonal != GRIDCERT_TRIANGLE)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a theorem covers only rectangles on a plane, or triangles");
    if (theorem) return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem does not cover this board");
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "no theorem is stored for this rule; `gridcert theorem` may derive one");
}

static bool beats(const gridcert_board *board, int64_t xs, int64_t bound) {
    return xs > bound && gc_value_of(board, xs) != gc_value_of(board, bound);
}

static gridcert_status take_agreeing(gc_incumbent *all, gc_incumbent *one, gridcert_method method,
                                     gridcert_error *error) {
    const int64_t lower = one->witness.count, upper = gc_incumbent_bound(one)->upper;
    if (beats(all->board, lower, gc_incumbent_bound(all)->upper) ||
        beats(all->board, all->witness.count, upper))
        return gc_fail(error, GRIDCERT_FAILED,
                       "the methods disagree: %s gives %" PRId64 " to %" PRId64 ", against %" PRId64
                       " to %" PRId64,
                       gridcert_method_name(method), lower, upper, all->witness.count,
                       gc_incumbent_bound(all)->upper);
    GC_TRY(gc_incumbent_offer_bound(all, &one->trivial, error));
    all->is_trivial_checked = one->is_trivial_checked;
    gc_incumbent_take(all, &one->witness, &one->proven);
    return GRIDCERT_OK;
}

/* Each method has an incumbent of its own, and all must finish. */
static gridcert_status search_by_all(const gc_request *request, gc_incumbent *all,
                                     gridcert_result *result, gridcert_error *error) {
    static const gridcert_method methods[] = {GRIDCERT_METHOD_DP, GRIDCERT_METHOD_SAT,
                                              GRIDCERT_METHOD_ILP};
    gridcert_status verdict = GRIDCERT_OK;
    for (size_t k = 0; k < sizeof methods / sizeof *methods; k++) {
        if (verdict && gc_budget_poll(all->budget, NULL)) break;
        const gc_request own =
            gc_request_for(request->board, request->goal, methods[k], &request->given);
        gc_incumbent one = gc_incumbent_start(request->board, all->budget);
        gridcert_error reason = {"it gave no proof"};
        gridcert_status status = gc_schedule(&own, &one, result, &reason);
        const bool has_confirmed = gc_incumbent_is_met(&one, one.proven.upper);
        if (gc_has_bounds(status)) status = take_agreeing(all, &one, methods[k], &reason);
        gc_incumbent_release(&one);
        if (status) return gc_fail(error, status, "%s", reason.message);
        if (!has_confirmed)
            verdict = gc_fail(error, GRIDCERT_UNDECIDED, "%s did not confirm the value: %s",
                              gridcert_method_name(methods[k]), reason.message);
    }
    return verdict;
}

/* A certificate should stand alone. It keeps a citation only if the lemmas that it needs cannot be
 * had from the theorem, or checked within the limits. */
static gridcert_status replace_citation(const gc_request *request, gc_incumbent *incumbent,
                                        gridcert_error *error) {
    if (gc_incumbent_bound(incumbent)->citing != GC_CITES_BOUND) return GRIDCERT_OK;
    gc_bound excerpt = {.upper = INT64_MAX};
    GC_TRY(gc_excerpt_theorem(request->theorem, request->board, &excerpt, error));
    gc_budget_progress(incumbent->budget, "checking", 0, 0);
    gridcert_error reason;
    const gridcert_status status = gc_incumbent_offer_bound(incumbent, &excerpt, &reason);
    return gc_has_bounds(status) ? GRIDCERT_OK : gc_fail(error, status, "%s", reason.message);
}

/* The witness and the proof have each been checked, and neither depends on the other. */
static gridcert_status report(const gc_request *request, gc_incumbent *incumbent,
                              gridcert_result *result, gridcert_error *error) {
    gc_witness *witness = &incumbent->witness;
    const bool is_wanted = gc_tuning(&incumbent->budget->options, GC_DRAW);
    const bool is_known = witness->stretch.stored || incumbent->trivial.proof.size;
    const bool has_board = witness->count != GC_NO_BOARD;
    if (is_wanted && is_known && has_board && !gc_incumbent_afford_cells(incumbent, NULL))
        GC_TRY(gc_incumbent_draw(incumbent, error));
    if (request->goal == GRIDCERT_GOAL_CERTIFICATE) {
        GC_TRY(replace_citation(request, incumbent, error));
        gc_buffer text;
        GC_TRY(gc_write_certificate(request->board, witness, gc_incumbent_bound(incumbent), NULL,
                                    &text, error));
        result->certificate = text.data;
        result->certificate_size = text.size;
    }
    const gc_bound *bound = gc_incumbent_bound(incumbent);
    result->lower = witness->count;
    result->upper = bound->upper;
    gc_restate_bounds(request->board, &result->lower, &result->upper);
    result->method = bound->method;
    result->cites_theorem =
        bound->citing || (bound->method == GRIDCERT_METHOD_THEOREM && !bound->proof.size);
    if (!has_board) return GRIDCERT_OK;
    if (witness->placement) {
        result->placement = gc_given_placement(request->board, witness->placement);
        if (!result->placement) return gc_out_of_memory(error);
    }
    gridcert_placement *stored = witness->stretch.stored;
    if (!stored) return GRIDCERT_OK;
    gc_restate_cells(request->board, 0, stored->cells, stored->length * stored->height);
    result->stretch = malloc(sizeof *result->stretch);
    if (!result->stretch) return gc_out_of_memory(error);
    *result->stretch = witness->stretch;
    witness->stretch.stored = NULL;
    return GRIDCERT_OK;
}

static gridcert_status prove(const gc_request *request, gc_incumbent *incumbent,
                             gridcert_result *result, gridcert_error *error) {
    const bool is_all = incumbent->budget->options.method == GRIDCERT_METHOD_ALL;
    gridcert_status status =
        (is_all ? search_by_all : gc_schedule)(request, incumbent, result, error);
    if (!status && gc_incumbent_bound(incumbent) == &incumbent->trivial &&
        !incumbent->is_trivial_checked)
        status = gc_incumbent_check(incumbent, &incumbent->trivial, NULL, NULL, error);
    for (gridcert_attempt *attempt = result->attempts;
         attempt < result->attempts + result->attempt_count; attempt++)
        gc_restate_bounds(request->board, &attempt->lower, &attempt->upper);
    if (gc_has_bounds(status)) GC_TRY(report(request, incumbent, result, error));
    return status;
}

gridcert_status gc_prove_request(const gc_request *request, gc_budget budget,
                                 gridcert_result *result, gridcert_error *error) {
    *result = (gridcert_result){0};
    GC_TRY(check_asked(request, &budget, error));
    budget.held += gc_model_bytes(gc_given_board(request->board)->model);
    gc_incumbent incumbent = gc_incumbent_start(request->board, &budget);
    const gridcert_status status = prove(request, &incumbent, result, error);
    gc_incumbent_release(&incumbent);
    return status;
}

gridcert_status gc_prove(const gridcert_board *board, gridcert_goal goal, const gc_budget *budget,
                         const gc_given *given, gridcert_result *result, gridcert_error *error) {
    *result = (gridcert_result){0};
    const gridcert_method method = budget->options.method;
    if ((unsigned)method > GRIDCERT_METHOD_HEURISTIC)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no method %d", (int)method);
    gc_normal normal;
    gridcert_status status = gc_normal_open(&normal, board, budget, error);
    if (!status) {
        const gc_request request = gc_request_for(&normal.board, goal, method, given);
        status = gc_prove_request(&request, *budget, result, error);
    }
    gc_normal_close(&normal);
    return status;
}

gridcert_status gridcert_prove_with(const gridcert_board *board, gridcert_goal goal,
                                    const gridcert_options *options,
                                    const gridcert_settings *settings, gridcert_result *result,
                                    gridcert_error *error) {
    gc_budget budget = gc_budget_start_clock(options);
    gridcert_settings asked = settings ? *settings : (gridcert_settings){0};
    const gridcert_placement *start = asked.given.start;
    if (start) {
        *result = (gridcert_result){0};
        budget.held += (uint64_t)(start->length * start->height);
        const gc_budget graced = gc_budget_for_text(options);
        const gridcert_status status = gc_check_start(board, start, &graced, error);
        if (!gc_has_bounds(status)) return status;
        if (status) asked.given.start = NULL;
    }
    if (asked.folder) return gc_prove_in_folder(board, goal, &budget, &asked, result, error);
    return gc_prove(board, goal, &budget, &asked.given, result, error);
}

gridcert_status gridcert_prove(const gridcert_board *board, gridcert_goal goal,
                               const gridcert_options *options, gridcert_result *result,
                               gridcert_error *error) {
    return gridcert_prove_with(board, goal, options, NULL, result, error);
}

void gridcert_result_release(gridcert_result *result) {
    if (result->stretch) free(result->stretch->stored);
    free(result->stretch);
    free(result->placement);
    free(result->certificate);
    result->stretch = NULL;
    result->placement = NULL;
    result->certificate = NULL;
    result->certificate_size = 0;
}

/* From a board to a checked answer: ask the theorem, or else let the provers take turns. */
#include "src/prove/prove.h"

#include "src/prove/certificate.h"
#include "src/prove/start.h"
#include "src/prove/unheld.h"

#include <gridcert/theorem.h>

#include <math.h>
#include <stdlib.h>

/* Two placements, a certificate's text, and the checker's copy of its grids. */
enum { BYTES_PER_CELL = 5, BYTES_PER_SHAPE_CELL = 9 };

static const gridcert_settings default_settings;

static gridcert_status cite_theorem(const gridcert_board *board, gridcert_goal goal,
                                    gridcert_result *result, gridcert_error *error) {
    if (!gc_is_classic(board))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem covers only rectangles with run 3");
    result->upper = board->length * board->height;
    GC_TRY(gridcert_theorem_value(board->length, board->height, &result->lower, error));
    result->upper = result->lower;
    result->method = GRIDCERT_METHOD_THEOREM;
    if (goal != GRIDCERT_GOAL_CERTIFICATE) return GRIDCERT_OK;
    gc_buffer text = {0};
    gc_write_citation(&text, board, result->lower);
    if (text.failed) {
        gc_buffer_free(&text);
        return gc_out_of_memory(error);
    }
    result->certificate = text.data;
    result->certificate_size = text.size;
    return GRIDCERT_OK;
}

static gridcert_status afford_cells(const gridcert_board *board, const gc_budget *budget,
                                    gridcert_error *error) {
    int64_t cells = board->length * board->height;
    if (cells > GRIDCERT_MAX_CELLS)
        return gc_stop(budget, GC_CAUSE_EFFORT, error, "the provers take at most %d cells",
                       GRIDCERT_MAX_CELLS);
    uint64_t per_cell = board->cells ? BYTES_PER_SHAPE_CELL : BYTES_PER_CELL;
    return gc_budget_afford(budget, (uint64_t)cells * per_cell, "the board", error);
}

/* Gives the standing the caller's board, or else the required Xs as a placement. */
static gridcert_status draw_start(gc_standing *standing, const gridcert_placement *start,
                                  gridcert_error *error) {
    gc_witness first = {0};
    if (start)
        GC_TRY(gc_start_placement(standing->board, start, &first.placement, error));
    else
        first.placement = gc_placement_new(standing->board);
    if (!first.placement) return gc_out_of_memory(error);
    first.count = gc_placement_count(first.placement);
    gc_standing_take_witness(standing, &first);
    return GRIDCERT_OK;
}

static gridcert_status tighten(const gc_turns *turns, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    if (afford_cells(standing->board, standing->budget, error) == GRIDCERT_OK) {
        GC_TRY(draw_start(standing, turns->settings->start, error));
        return gc_take_turns(turns, error);
    }
    if (!standing->board->cells) GC_TRY(gc_bound_unheld(turns, error));
    return gc_standing_is_settled(standing) ? GRIDCERT_OK : GRIDCERT_UNDECIDED;
}

static bool takes_theorem(const gridcert_board *board, gridcert_goal goal, gridcert_method method) {
    if (method == GRIDCERT_METHOD_AUTO) method = gridcert_choose_method(board, goal);
    return method == GRIDCERT_METHOD_THEOREM;
}

static bool has_answer(gridcert_status status) {
    return status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED;
}

gridcert_status gc_prove(const gridcert_board *board, gridcert_goal goal, const gc_budget *budget,
                         const gridcert_settings *settings, gridcert_result *result,
                         gridcert_error *error) {
    *result = (gridcert_result){0};
    gridcert_method method = budget->options.method;
    if ((unsigned)method > GRIDCERT_METHOD_ALL)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no method %d", (int)method);
    if (takes_theorem(board, goal, method)) return cite_theorem(board, goal, result, error);

    gc_standing standing;
    const gc_turns turns = {.standing = &standing,
                            .settings = settings ? settings : &default_settings,
                            .method = method,
                            .wants_proof = goal == GRIDCERT_GOAL_CERTIFICATE,
                            .result = result};
    gridcert_status status = gc_standing_start(&standing, board, budget, error);
    if (!status) status = tighten(&turns, error);
    if (has_answer(status)) {
        gridcert_status reported = gc_standing_report(&standing, turns.wants_proof, result, error);
        if (reported) status = reported;
    }
    if (has_answer(status) && turns.settings->stretch && standing.witness.stretch.stored) {
        *turns.settings->stretch = standing.witness.stretch;
        standing.witness.stretch.stored = NULL;
    }
    gc_standing_release(&standing);
    return status;
}

static void hand_over(gc_standing *standing, const gridcert_placement *proposal,
                      gc_outcome *outcome) {
    bool is_counted = gc_standing_bound(standing) == &standing->counted;
    gc_bound *bound = is_counted ? &standing->counted : &standing->proven;
    outcome->upper = bound->upper;
    outcome->proof = bound->proof;
    outcome->needs_version_2 = bound->needs_version_2;
    bound->proof = (gc_buffer){0};
    if (standing->witness.count == gc_placement_count(proposal)) return;
    outcome->better = standing->witness.placement;
    standing->witness.placement = NULL;
}

gridcert_status gc_prove_piece(const gridcert_board *board, const gridcert_placement *proposal,
                               const gc_budget *budget, gc_outcome *outcome,
                               gridcert_error *error) {
    gc_standing standing;
    gridcert_result attempts = {0};
    const gc_turns turns = {.standing = &standing,
                            .settings = &default_settings,
                            .method = GRIDCERT_METHOD_AUTO,
                            .wants_proof = true,
                            .is_piece = true,
                            .result = &attempts};
    outcome->upper = INT64_MAX;
    gridcert_status status = gc_standing_start(&standing, board, budget, error);
    if (!status) status = draw_start(&standing, proposal, error);
    if (!status) status = gc_take_turns(&turns, error);
    if (has_answer(status)) hand_over(&standing, proposal, outcome);
    gc_standing_release(&standing);
    return status;
}

gridcert_status gc_prove_plainly(const gridcert_board *board, gridcert_result *result,
                                 gridcert_error *error) {
    const gc_budget unlimited = {.options.memory_limit = UINT32_MAX, .deadline = INFINITY};
    *result = (gridcert_result){0};
    gc_standing standing;
    gridcert_status status = gc_standing_start(&standing, board, &unlimited, error);
    if (!status) status = gc_standing_check(&standing, NULL, &standing.counted, error);
    if (!status) status = gc_standing_report(&standing, true, result, error);
    gc_standing_release(&standing);
    if (status || result->lower == result->upper) return status;
    return gc_fail(error, GRIDCERT_UNDECIDED, "the board was not searched");
}

gridcert_settings *gridcert_settings_new(void) {
    return calloc(1, sizeof(gridcert_settings));
}

void gridcert_settings_free(gridcert_settings *settings) {
    free(settings);
}

void gridcert_settings_start_from(gridcert_settings *settings, const gridcert_placement *start) {
    settings->start = start;
}

gridcert_status gridcert_prove_with(const gridcert_board *board, gridcert_goal goal,
                                    const gridcert_options *options,
                                    const gridcert_settings *settings, gridcert_result *result,
                                    gridcert_error *error) {
    /* The theorem needs no limits, and finding out the machine's would take longer than it does. */
    gc_budget budget = {.options.method = options ? options->method : GRIDCERT_METHOD_AUTO};
    if (!takes_theorem(board, goal, budget.options.method)) budget = gc_budget_start(options);
    return gc_prove(board, goal, &budget, settings, result, error);
}

gridcert_status gridcert_prove(const gridcert_board *board, gridcert_goal goal,
                               const gridcert_options *options, gridcert_result *result,
                               gridcert_error *error) {
    return gridcert_prove_with(board, goal, options, NULL, result, error);
}

void gridcert_result_release(gridcert_result *result) {
    free(result->placement);
    free(result->certificate);
    result->placement = NULL;
    result->certificate = NULL;
    result->certificate_size = 0;
}

/* From a board to a checked answer: ask the theorem, or else let the provers take turns. */
#include "src/solve/prove.h"

#include "models/encode/certificate.h"
#include "src/solve/known.h"
#include "src/solve/large.h"
#include "src/solve/start.h"
#include "verify/engines/theorem/theorem.h"

#include <stdlib.h>

/* Two placements, a certificate's text, and the checker's copy of its grids. */
enum { BYTES_PER_CELL = 5, BYTES_PER_SHAPE_CELL = 9 };

static const gridcert_settings default_settings;

static bool takes_theorem(const gridcert_board *board, gridcert_goal goal, gridcert_method method) {
    if (method == GRIDCERT_METHOD_AUTO) method = gridcert_choose_method(board, goal);
    return method == GRIDCERT_METHOD_THEOREM;
}

/* Whether a theorem's value, or a citation of it, is all that is asked for. The theorem for run 3
 * has no pieces to take apart, and its boards are drawn from it directly. */
static bool is_look_up(const gridcert_board *board, gridcert_goal goal, gridcert_method method,
                       const gridcert_settings *settings) {
    if (!takes_theorem(board, goal, method)) return false;
    if (gc_is_classic(board) && !board->theorem) return true;
    return goal == GRIDCERT_GOAL_VALUE && !settings->wants_placement;
}

static gridcert_status refuse_theorem(const gridcert_board *board, gridcert_error *error) {
    if (board->cells || board->wrap != GRIDCERT_WRAP_NONE)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a theorem covers only rectangles on a plane");
    if (gridcert_board_theorem(board))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem does not cover this size");
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "no theorem is stored for this rule; `gridcert theorem` may derive one");
}

static gridcert_status look_up(const gridcert_board *board, gridcert_goal goal,
                               gridcert_result *result, gridcert_error *error) {
    GC_TRY(gridcert_theorem_maximum(gridcert_board_theorem(board), board->length, board->height,
                                    &result->lower, error));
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

static gridcert_status lay_start(const gc_standing *standing, const gridcert_placement *start,
                                 gc_witness *witness, gridcert_error *error) {
    GC_TRY(
        gc_start_placement(standing->board, start, standing->budget, &witness->placement, error));
    witness->count = gc_placement_count(witness->placement);
    return GRIDCERT_OK;
}

static gridcert_status offer_start(gc_standing *standing, const gridcert_placement *start,
                                   gridcert_error *error) {
    gc_witness first = {0};
    GC_TRY(lay_start(standing, start, &first, error));
    return gc_standing_offer(standing, &first, error);
}

/* The checker has seen each of the theorem's boards, so this one needs no check of its own. */
static gridcert_status take_theorem(const gc_turns *turns, bool draws, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    const gridcert_board *board = standing->board;
    gc_witness found = {0};
    GC_TRY(gc_theorem_board(gridcert_board_theorem(board), board->length, board->height,
                            &found.stretch, error));
    found.count = gc_stretch_count(&found.stretch, board->length, board->height);
    gc_standing_take_witness(standing, &found);
    GC_TRY(gc_offer_theorem_bound(standing, error));
    return draws ? gc_standing_draw(standing, error) : GRIDCERT_OK;
}

static gridcert_status search(const gc_turns *turns, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    const gridcert_board *board = standing->board;
    const gridcert_settings *settings = turns->settings;
    const bool is_auto = turns->method == GRIDCERT_METHOD_AUTO;
    GC_TRY(gc_bound_by_shared_strip(turns, error));
    if (standing->witness.stretch.stored && gc_standing_is_settled(standing)) return GRIDCERT_OK;
    if (afford_cells(board, standing->budget, error) != GRIDCERT_OK) {
        if (!board->cells)
            GC_TRY(gc_bound_large(turns, error));
        else if (is_auto)
            GC_TRY(gc_offer_theorem_bound(standing, error));
        return gc_standing_is_settled(standing) ? GRIDCERT_OK : GRIDCERT_UNDECIDED;
    }
    if (settings->start) GC_TRY(offer_start(standing, settings->start, error));
    const bool tries_large =
        gc_is_large(board, turns->method) && !settings->effort && !settings->work;
    if (tries_large) GC_TRY(gc_bound_large(turns, error));
    GC_TRY(gc_standing_draw(standing, error));
    if (tries_large && turns->method != GRIDCERT_METHOD_ALL && gc_standing_is_settled(standing))
        return GRIDCERT_OK;
    return gc_take_turns(turns, error);
}

static gridcert_status report(const gc_turns *turns, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    if (turns->wants_certificate) GC_TRY(gc_spell_out_citation(standing, error));
    GC_TRY(gc_standing_report(standing, turns->wants_certificate, turns->result, error));
    if (turns->settings->stretch && standing->witness.stretch.stored) {
        *turns->settings->stretch = standing->witness.stretch;
        standing->witness.stretch.stored = NULL;
    }
    return GRIDCERT_OK;
}

static gridcert_status prove(const gc_turns *turns, gridcert_goal goal, gridcert_error *error) {
    gc_standing *standing = turns->standing;
    const gridcert_board *board = standing->board;
    gridcert_status status;
    if (takes_theorem(board, goal, turns->method)) {
        bool is_wanted = goal != GRIDCERT_GOAL_VALUE || turns->settings->wants_placement;
        bool draws = is_wanted && afford_cells(board, standing->budget, NULL) == GRIDCERT_OK;
        status = take_theorem(turns, draws, error);
    } else {
        status = search(turns, error);
        if (!status && gc_standing_bound(standing) == &standing->counted &&
            !standing->is_count_checked)
            status = gc_standing_check(standing, NULL, &standing->counted, error);
    }
    if (gc_has_bounds(status)) GC_TRY(report(turns, error));
    return status;
}

gridcert_status gc_prove(const gridcert_board *board, gridcert_goal goal, const gc_budget *budget,
                         const gridcert_settings *settings, gridcert_result *result,
                         gridcert_error *error) {
    *result = (gridcert_result){0};
    if (!settings) settings = &default_settings;
    const gridcert_method method = budget->options.method;
    if ((unsigned)method > GRIDCERT_METHOD_ALL)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no method %d", (int)method);
    if (method == GRIDCERT_METHOD_THEOREM && !gc_theorem_covers(board))
        return refuse_theorem(board, error);
    if (is_look_up(board, goal, method, settings)) return look_up(board, goal, result, error);

    gc_standing standing;
    const gc_turns turns = {.standing = &standing,
                            .settings = settings,
                            .method = method,
                            .wants_certificate = goal == GRIDCERT_GOAL_CERTIFICATE,
                            .result = result};
    gridcert_status status = gc_standing_start(&standing, board, budget, error);
    if (!status) status = prove(&turns, goal, error);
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
    if (standing->witness.count <= gc_placement_count(proposal)) return;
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
                            .is_piece = true,
                            .result = &attempts};
    outcome->upper = INT64_MAX;
    gridcert_status status = gc_standing_start(&standing, board, budget, error);
    gc_witness first = {0};
    if (!status) status = lay_start(&standing, proposal, &first, error);
    if (!status) gc_standing_take_witness(&standing, &first);
    if (!status) status = gc_take_turns(&turns, error);
    if (gc_has_bounds(status)) hand_over(&standing, proposal, outcome);
    gc_standing_release(&standing);
    return status;
}

gridcert_status gc_prove_plainly(const gridcert_board *board, const gc_budget *budget,
                                 gridcert_result *result, gridcert_error *error) {
    *result = (gridcert_result){0};
    gc_standing standing;
    gridcert_status status = gc_standing_start(&standing, board, budget, error);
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
    if (!settings) settings = &default_settings;
    /* A look-up needs no limits, and finding out the machine's would take longer than it does. */
    gc_budget budget = {.options.method = options ? options->method : GRIDCERT_METHOD_AUTO};
    if (!is_look_up(board, goal, budget.options.method, settings))
        budget = gc_budget_start(options);
    if (settings->start)
        budget.held += (uint64_t)(settings->start->length * settings->start->height);
    return gc_prove(board, goal, &budget, settings, result, error);
}

gridcert_status gridcert_prove(const gridcert_board *board, gridcert_goal goal,
                               const gridcert_options *options, gridcert_result *result,
                               gridcert_error *error) {
    const gridcert_settings settings = {.wants_placement = true};
    return gridcert_prove_with(board, goal, options, &settings, result, error);
}

void gridcert_result_release(gridcert_result *result) {
    free(result->placement);
    free(result->certificate);
    result->placement = NULL;
    result->certificate = NULL;
    result->certificate_size = 0;
}

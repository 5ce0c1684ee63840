#include "src/solve/score.h"

#include "models/puzzle/grid.h"
#include "models/puzzle/sight.h"
#include "models/puzzle/variables.h"
#include "src/solve/prove.h"

static gridcert_status refuse_breach(const gridcert_board *board, const gc_breach *found,
                                     gridcert_breach *breach, gridcert_error *error) {
    *breach = (gridcert_breach){.number = (size_t)(found->statement - board->rule->statements),
                                .at = found->at,
                                .count = found->count,
                                .in_sight = found->in_sight};
    return gc_fail(error, GRIDCERT_WRONG, "the board breaks '%s'",
                   gc_statement_text(found->statement, breach->statement));
}

static void name_cells(const gridcert_board *board, const gc_set *set, gridcert_score *score) {
    score->first_set.size = set->size;
    for (int k = 0; k < set->size; k++)
        score->first_set.cells[k] = gc_flat_position(board->length, set->cells[k]);
}

static gridcert_status check_tiles(const gridcert_board *board, const gridcert_placement *drawing,
                                   gridcert_score *score, gridcert_error *error) {
    gc_set drawn;
    const gridcert_status status = gc_find_ones(board, drawing, NULL, &drawn, error);
    if (status != GRIDCERT_WRONG) return status;
    name_cells(board, &drawn, score);
    score->is_misshapen = true;
    return gc_fail(error, status, "the board has a tile of the wrong shape");
}

static gridcert_status refuse_copy(const gc_sets *full, gridcert_score *score,
                                   gridcert_error *error) {
    const gridcert_board *board = full->board;
    name_cells(board, &full->set, score);
    if (board->rule->is_general)
        return gc_fail(error, GRIDCERT_WRONG, "the board matches a forbidden pattern");
    if (!board->rule->run || board->wrap != GRIDCERT_WRAP_NONE)
        return gc_fail(error, GRIDCERT_WRONG, "the board fills a forbidden set");
    score->first_run = gc_set_as_run(full);
    return gc_fail(error, GRIDCERT_WRONG, "the board holds a run of %d", board->rule->run);
}

gridcert_status gc_judge_drawing(const gridcert_board *board, const gridcert_placement *drawing,
                                 const gridcert_options *options, gridcert_score *score,
                                 gridcert_error *error) {
    const gc_budget graced = gc_budget_for_text(options);
    *score = (gridcert_score){.count = gridcert_placement_count(drawing)};
    GC_TRY(gc_placement_check_fit(drawing, board, error));
    score->value = gridcert_placement_value(drawing, board);
    GC_TRY(check_tiles(board, drawing, score, error));
    gc_breach found;
    const gridcert_status status = gc_check_legal(board, drawing->cells, &graced, &found, error);
    if (status == GRIDCERT_WRONG)
        return found.statement ? refuse_breach(board, &found, &score->breach, error)
                               : refuse_copy(&found.copy, score, error);
    score->is_legal = !status;
    return status;
}

gridcert_status gridcert_board_score(const gridcert_board *board, const gridcert_placement *drawing,
                                     const gridcert_options *options,
                                     const gridcert_settings *settings, gridcert_score *score,
                                     gridcert_error *error) {
    gc_budget budget = gc_budget_start_clock(options);
    GC_TRY(gc_judge_drawing(board, drawing, options, score, error));
    const gc_goal goal = board->rule->goal;
    gc_tune(&budget.options, GC_DRAW, 0);
    budget.held += (uint64_t)gc_area(board);
    const gc_given given = {drawing, .theorem = settings ? settings->given.theorem : NULL};
    gridcert_result result;
    const gridcert_status status =
        gc_prove(board, GRIDCERT_GOAL_VALUE, &budget, &given, &result, error);
    score->lower = result.lower;
    score->upper = result.upper;
    /* A limit may have come before the drawing was taken up. */
    int64_t *best = goal.is_fewest ? &score->upper : &score->lower;
    if (*best == GRIDCERT_NO_VALUE ||
        (goal.is_fewest ? score->value < *best : score->value > *best))
        *best = score->value;
    gridcert_result_release(&result);
    return status;
}

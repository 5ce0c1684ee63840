#include "models/base/error.h"
#include "models/puzzle/grid.h"
#include "models/puzzle/sets.h"
#include "src/solve/prove.h"

#include <gridcert/score.h>

static gridcert_status refuse(const gridcert_placement *drawing, const gc_sets *full,
                              gridcert_score *score, gridcert_set *first_set,
                              gridcert_error *error) {
    if (first_set) *first_set = (gridcert_set){.size = full->set.size};
    for (int k = 0; first_set && k < full->set.size; k++)
        first_set->cells[k] = gc_flat_position(drawing->length, full->set.cells[k]);
    int run = full->board->rule->run;
    if (!run || full->board->wrap != GRIDCERT_WRAP_NONE)
        return gc_fail(error, GRIDCERT_WRONG, "the board fills a forbidden set");
    score->first_run = gc_set_as_run(full);
    return gc_fail(error, GRIDCERT_WRONG, "the board holds a run of %d", run);
}

gridcert_status gridcert_board_score(const gridcert_board *board, const gridcert_placement *drawing,
                                     const gridcert_options *options, gridcert_score *score,
                                     gridcert_set *first_set, gridcert_error *error) {
    const gc_budget budget = gc_budget_for_text(options);
    *score = (gridcert_score){.count = gc_placement_count(drawing)};
    GC_TRY(gc_placement_check_fit(drawing, board, error));
    gc_sets full;
    gridcert_status status = gc_check_legal(board, drawing->cells, &budget, &full, error);
    if (status == GRIDCERT_WRONG) return refuse(drawing, &full, score, first_set, error);
    if (status) return status;
    score->is_legal = true;
    const gridcert_options rest = gc_options_after(options, &budget);
    gridcert_result result;
    const gridcert_settings settings = {.start = drawing};
    status = gridcert_prove_with(board, GRIDCERT_GOAL_VALUE, &rest, &settings, &result, error);
    /* A limit may have come before the drawing was taken up. */
    score->lower = result.lower > score->count ? result.lower : score->count;
    score->upper = result.upper;
    gridcert_result_release(&result);
    return status;
}

gridcert_status gridcert_placement_score(const gridcert_placement *drawing, int run,
                                         const gridcert_options *options, gridcert_score *score,
                                         gridcert_error *error) {
    *score = (gridcert_score){.count = gc_placement_count(drawing)};
    GC_TRY(gc_check_run(run, error));
    gridcert_board *board;
    GC_TRY(gridcert_board_under(drawing, gc_run_rule(run), GRIDCERT_WRAP_NONE, options, &board,
                                error));
    gridcert_status status = gridcert_board_score(board, drawing, options, score, NULL, error);
    gridcert_board_free(board);
    return status;
}

/* The engines that propose boards: they lay the best crystals, and repair them where they do not
 * fit. */
#include "verify/engines/engine.h"
#include "verify/engines/propose/stretched.h"

enum {
    LONG_SIDE = 128,          /* Past this, a rectangle is best made by stretching a smaller one. */
    MOST_LATE_CELLS = 1 << 20 /* A larger board could not be checked once time is up. */
};

static gridcert_status stretch(gc_task *task, gridcert_error *error) {
    gc_stretch found;
    GC_TRY(gc_propose_giant(task->board, task->budget, &found, error));
    gc_task_take_stretch(task, found);
    return GRIDCERT_OK;
}

static gridcert_status search(gc_task *task, gc_thoroughness effort, gc_strategy *strategy,
                              gridcert_error *error) {
    gridcert_placement *found;
    GC_TRY(gc_search_from_crystals(task->board, task->upper, effort, strategy, task->budget, &found,
                                   error));
    gc_task_take_placement(task, found);
    return GRIDCERT_OK;
}

static void lay_starts(gc_repair *repair, const gc_starts *starts) {
    gc_effort_try_starts(repair, starts, GC_QUICK);
}

static void polish_starts(gc_repair *repair, const gc_starts *starts) {
    gc_effort_try_starts(repair, starts, GC_THOROUGH);
}

static bool lacks_board(const gc_task *task) {
    return task->is_held && !task->has_stretch;
}

/* A rough board serves only to start a proof from. */
static bool wants_rough_board(const gc_task *task) {
    if (!lacks_board(task) || task->request->wants_best_board) return false;
    return gc_area(task->board) <= MOST_LATE_CELLS || !gc_budget_poll(task->budget, NULL);
}

static bool wants_good_board(const gc_task *task) {
    return lacks_board(task) && !task->request->is_hasty;
}

static gridcert_status propose(gc_task *task, gridcert_error *error) {
    return search(task, GC_QUICK, lay_starts, error);
}

static gridcert_status polish(gc_task *task, gridcert_error *error) {
    if (!task->board->cells && gc_longer_side(task->board) > LONG_SIDE) return stretch(task, error);
    return search(task, GC_THOROUGH, polish_starts, error);
}

const gc_engine gc_crystal_engine = {"crystal", "find a board that stretches to a large rectangle",
                                     GRIDCERT_METHOD_HEURISTIC, .applies = gc_is_large,
                                     .run = stretch};

const gc_engine gc_propose_engine = {"propose", "lay the best crystals on the board",
                                     GRIDCERT_METHOD_HEURISTIC, .applies = wants_rough_board,
                                     .run = propose};

const gc_engine gc_polish_engine = {"polish", "repair those crystals by local search",
                                    GRIDCERT_METHOD_HEURISTIC, .applies = wants_good_board,
                                    .run = polish};

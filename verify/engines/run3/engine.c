/* The tuned code for run 3 on a plane: a search for boards, and a DP for rectangles. */
#include "verify/engines/engine.h"

#include "verify/engines/run3/exchange.h"
#include "verify/engines/run3/search.h"

#include <inttypes.h>

enum {
    MOST_ROWS = 1000000, /* Keeps the slack of even an empty board within 32 bits. */
    ROUGH_WIDTH = 14,    /* Up to this the DP mends a rough board sooner than strips could. */
    QUICK_SIDE = 16,
    QUICK_STRIP_WIDTH = 11,
    QUICK_STRIP_LENGTH = 100
};

static bool has_run_3(const gridcert_board *board) {
    return board->rule->run == 3 && board->wrap == GRIDCERT_WRAP_NONE;
}

static bool takes_exchange(const gc_task *task) {
    return has_run_3(task->board) && task->is_held && !task->request->is_hasty;
}

static gridcert_status exchange(gc_task *task, gridcert_error *error) {
    gridcert_placement *found;
    GC_TRY(gc_exchange_strips(task->board, task->upper, task->budget, &found, error));
    if (gc_placement_count(found) > task->witness.count)
        gc_task_take_placement(task, found);
    else
        gridcert_placement_free(found);
    return GRIDCERT_OK;
}

static bool takes_dp(const gc_task *task) {
    const gridcert_board *board = task->board;
    return has_run_3(board) && !board->cells && !task->request->given.shard &&
           gc_shorter_side(board) <= GC_MAX_WIDTH && gc_longer_side(board) <= MOST_ROWS;
}

static bool is_quick(const gridcert_board *board) {
    if (!has_run_3(board) || board->cells) return false;
    return gc_longer_side(board) <= QUICK_SIDE || (gc_shorter_side(board) <= QUICK_STRIP_WIDTH &&
                                                   gc_longer_side(board) <= QUICK_STRIP_LENGTH);
}

static gridcert_status sweep(gc_task *task, const gc_bands *bands, gridcert_error *error) {
    const gridcert_status status =
        gc_dp_search(bands, task->witness.placement, task->budget, error);
    task->witness.count = gc_placement_count(task->witness.placement);
    gc_bound *bound = &task->bound;
    bound->upper = status ? gc_bands_bound(bands, gc_longer_side(task->board)) / GC_BAND_SCALE
                          : task->witness.count;
    gc_buffer_puts(&bound->proof, "proof dp\n");
    gc_bands_write(bands, &bound->proof);
    gc_buffer_printf(&bound->proof, "bound %" PRId64 "\n", bound->upper);
    return status;
}

static gridcert_status prove(gc_task *task, gridcert_error *error) {
    const int width = (int)gc_shorter_side(task->board);
    if (width > ROUGH_WIDTH) GC_TRY(exchange(task, error));
    gc_bands bands;
    gridcert_status status =
        gc_bands_init(&bands, width, gc_longer_side(task->board), task->budget, error);
    if (!status) status = sweep(task, &bands, error);
    gc_bands_free(&bands);
    return status;
}

const gc_engine gc_exchange_engine = {
    "exchange", "polish run 3 by exact strips, in place of polish", GRIDCERT_METHOD_HEURISTIC,
    .applies = takes_exchange, .run = exchange};

const gc_engine gc_run3_engine = {"run3",
                                  "the DP for rectangles with run 3",
                                  GRIDCERT_METHOD_DP,
                                  .needs_placement = true,
                                  .applies = takes_dp,
                                  .is_quick = is_quick,
                                  .run = prove};

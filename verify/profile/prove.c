/* The general DP: one sweep of the whole board if that can be had, or else a bound from tiles. */
#include "verify/prover.h"

#include "models/support/error.h"
#include "verify/profile/search.h"

#include <inttypes.h>
#include <stdlib.h>

/* Caps on the states that a try may visit; setting up a cell counts as some. Counts, unlike
 * clocks, keep the result repeatable. */
enum { FEW_STEPS = 100000, MANY_STEPS = 6000000, STEPS_PER_CELL = 8 };

/* A square has a front of its side plus 1. The states grow some fivefold with each cell of it (less
 * for short runs), and by these sizes they take gigabytes. */
static int widest_front(int run) {
    return run == 2 ? 34 : run == 3 ? 17 : 14;
}

static void write_tile(gc_buffer *proof, const gc_tile *tile, const int32_t *bounds) {
    gc_buffer_printf(proof, "tile %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %s\n", tile->row,
                     tile->column, tile->rows, tile->columns,
                     tile->by_columns ? "columns" : "rows");
    for (int64_t at = 0; at < tile->rows * tile->columns; at++)
        gc_buffer_printf(proof, "%" PRId32 "%c", bounds[at],
                         (at + 1) % gc_tile_width(tile) ? ' ' : '\n');
}

/* Adds the tile's maximum to `attempt`, with its proof. */
static gridcert_status add_tile(const gc_task *task, const gc_tile *tile, int64_t *steps,
                                gc_outcome *attempt, gridcert_error *error) {
    int64_t cells = tile->rows * tile->columns;
    if (tile->front > GC_TILE_MOST_FRONT || cells > *steps / STEPS_PER_CELL) {
        *steps = -1;
        return GRIDCERT_UNDECIDED;
    }
    if (*steps != GC_SEARCH_UNCAPPED) *steps -= cells * STEPS_PER_CELL;
    int32_t *bounds = malloc(((size_t)cells + 1) * sizeof *bounds);
    if (!bounds) return gc_out_of_memory(error);
    bool is_whole = cells == task->board->length * task->board->height;
    gridcert_status status =
        gc_search_tile(task, tile, steps, bounds, is_whole ? &attempt->better : NULL, error);
    if (status == GRIDCERT_OK) {
        attempt->upper += bounds[0];
        if (task->want_proof && !attempt->proof.size)
            gc_buffer_puts(&attempt->proof, "proof profile\n");
        if (task->want_proof) write_tile(&attempt->proof, tile, bounds);
        if (attempt->proof.failed) status = gc_out_of_memory(error);
    }
    free(bounds);
    return status;
}

/* Moves `attempt` into `outcome` if it is complete and no worse, and frees the other. */
static void keep_best(gridcert_status status, gc_outcome *attempt, gc_outcome *outcome) {
    gc_outcome loser = *attempt;
    if (status == GRIDCERT_OK && attempt->upper <= outcome->upper) {
        loser = *outcome;
        *outcome = *attempt;
    }
    free(loser.better);
    gc_buffer_free(&loser.proof);
}

static gridcert_status sweep_whole(const gc_task *task, const gc_tile *whole, int64_t *steps,
                                   gc_outcome *outcome, gridcert_error *error) {
    gc_outcome attempt = {0};
    gridcert_status status = add_tile(task, whole, steps, &attempt, error);
    keep_best(status, &attempt, outcome);
    return status;
}

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static gridcert_status sweep_tiles(const gc_task *task, int64_t side, int64_t *steps,
                                   gc_outcome *outcome, gridcert_error *error) {
    const gridcert_board *board = task->board;
    gridcert_status status = GRIDCERT_OK;
    gc_outcome attempt = {0};
    for (int64_t row = 0; row < board->height && status == GRIDCERT_OK; row += side)
        for (int64_t column = 0; column < board->length && status == GRIDCERT_OK; column += side) {
            gc_tile tile;
            status = gc_tile_at(board, row, column, lesser(side, board->height - row),
                                lesser(side, board->length - column), &tile)
                         ? add_tile(task, &tile, steps, &attempt, error)
                         : gc_out_of_memory(error);
        }
    keep_best(status, &attempt, outcome);
    return status;
}

/* Tries ever larger tiles, until the steps run out. GRIDCERT_OK if a bound meets the proposal. */
static gridcert_status bound_by_tiles(const gc_task *task, int64_t *steps, gc_outcome *outcome,
                                      gridcert_error *error) {
    const gridcert_board *board = task->board;
    int64_t count = gc_placement_count(task->proposal);
    for (int64_t side = board->rule->run; side < board->length || side < board->height; side++) {
        gridcert_status status = sweep_tiles(task, side, steps, outcome, error);
        if (status != GRIDCERT_OK || outcome->upper == count) return status;
    }
    *steps = -1;
    return GRIDCERT_UNDECIDED;
}

gridcert_status gc_prove_profile(const gc_task *task, gc_outcome *outcome, gridcert_error *error) {
    const gridcert_board *board = task->board;
    outcome->upper = INT64_MAX;
    if (board->height > GC_TILE_MOST_CELLS / board->length)
        return gc_fail(error, GRIDCERT_UNDECIDED, "the DP takes boards of at most %d cells",
                       GC_TILE_MOST_CELLS);
    gc_tile whole;
    if (!gc_tile_at(board, 0, 0, board->height, board->length, &whole))
        return gc_out_of_memory(error);
    bool in_reach = whole.front <= widest_front(board->rule->run);
    bool narrow = whole.front <= widest_front(board->rule->run) - 3;
    int64_t steps = FEW_STEPS;
    gridcert_status status = GRIDCERT_UNDECIDED;
    if (in_reach) status = sweep_whole(task, &whole, &steps, outcome, error);
    if (status != GRIDCERT_UNDECIDED) return status;

    /* Tiles come before the long search, so that a limit leaves a bound. */
    steps = narrow ? FEW_STEPS : MANY_STEPS;
    status = bound_by_tiles(task, &steps, outcome, error);
    if (status != GRIDCERT_UNDECIDED || steps >= 0) return status;

    steps = in_reach ? GC_SEARCH_UNCAPPED : MANY_STEPS;
    status = sweep_whole(task, &whole, &steps, outcome, error);
    if (status != GRIDCERT_UNDECIDED || steps >= 0) return status;
    return gc_fail(error, GRIDCERT_UNDECIDED,
                   "the DP's states would not fit in memory: with run %d it takes boards up to %d "
                   "cells across",
                   board->rule->run, widest_front(board->rule->run) - 1);
}

/* Lays the best crystals on the board, repairs them where they do not fit, and keeps the best. */
#include "verify/engines/propose/propose.h"

#include "models/system/packing.h"
#include "verify/engines/propose/stretched.h"
#include "verify/engines/repair/effort.h"
#include "verify/engines/run3/rounds.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONG_SIDE = 128,       /* Past this, a rectangle is best made by stretching a smaller one. */
    QUICK_CELLS = 1 << 18, /* And past this, stretching is as quick as anything. */
    MIN_WINDOW_SIDE = 12,
    MAX_WINDOW_SIDE = 40,
    COUNTED_COPIES = 1 << 16,
    STEPS_PER_MARK = 4000, /* For each cell of a window. */
    CRYSTAL_ODDS = 2       /* One window in so many starts afresh from a crystal. */
};

static bool takes_strips(const gridcert_board *board) {
    return board->rule->run == 3 && board->wrap == GRIDCERT_WRAP_NONE;
}

/* No board has more Xs, so a search ends there. On a shape the count takes a pass for each pattern,
 * which cannot be stopped. */
static int64_t ceiling_of(const gridcert_board *board) {
    const int64_t copies = board->length * board->height * (int64_t)board->rule->pattern_count;
    if (board->cells && copies > COUNTED_COPIES) return INT64_MAX;
    return gc_counting_bound(board);
}

static bool takes_stretching(const gridcert_board *board, gc_effort effort) {
    if (board->cells || takes_strips(board)) return false;
    if (effort == GC_EFFORT_QUICK) return board->length * board->height > QUICK_CELLS;
    return board->length > LONG_SIDE || board->height > LONG_SIDE;
}

static gc_repair repair_of(const gridcert_board *board, uint64_t work, const gc_budget *budget) {
    gc_repair repair = {.board = board,
                        .budget = budget,
                        .random = {budget->options.seed},
                        .wanted = {.stored = ceiling_of(board)},
                        .work = work};
    gc_repair_start(&repair, (gc_seam){0}, (gc_seam){0});
    return repair;
}

/* Places a window of `size` at random along a side. Those at an edge are as likely as others. */
static int64_t random_start(gc_random *random, int64_t size, int64_t side, bool wraps) {
    const int64_t middle = (int64_t)gc_random_below(random, (uint64_t)side);
    if (wraps && size < side) return middle;
    if (middle < size / 2) return 0;
    return middle - size / 2 < side - size ? middle - size / 2 : side - size;
}

static int64_t random_size(gc_random *random, int64_t side) {
    const int64_t size =
        MIN_WINDOW_SIDE + (int64_t)gc_random_below(random, MAX_WINDOW_SIDE - MIN_WINDOW_SIDE + 1);
    return size < side ? size : side;
}

/* Searches random windows of the best filling, until the work is spent. */
static void wander(gc_repair *self, const gc_starts *starts) {
    const gridcert_board *board = self->board;
    gc_random *random = &self->random;
    if (gc_repair_is_over(self)) return;
    gc_repair_recall(self);
    while (!gc_repair_is_over(self)) {
        gridcert_window at = {.rows = random_size(random, board->height)};
        at.columns = random_size(random, board->length);
        at.row = random_start(random, at.rows, board->height, board->wrap & GRIDCERT_WRAP_HEIGHT);
        at.column =
            random_start(random, at.columns, board->length, board->wrap & GRIDCERT_WRAP_LENGTH);
        const uint64_t pick = gc_random_below(random, (uint64_t)starts->count * CRYSTAL_ODDS);
        const gc_crystal *crystal = pick < (uint64_t)starts->count ? &starts->items[pick] : NULL;
        const uint64_t work = (uint64_t)(at.rows * at.columns * self->marks) * STEPS_PER_MARK;
        const uint64_t left = self->work - self->spent;
        gc_repair_window(self, at, crystal, work < left ? work : left);
    }
    gc_repair_keep(self);
}

/* Strips are best along borders, and swaps among scattered holes. */
static void search_by_strips(gc_repair *self, const gc_starts *starts) {
    gc_repair_by_strips(self, starts);
    if (!self->board->cells) return;
    self->work = self->spent + self->work / 2;
    if (gc_repair_is_over(self)) return;
    gc_repair_recall(self);
    gc_repair_polish(self);
    if (!gc_repair_is_over(self)) gc_effort_try_starts(self, starts, GC_EFFORT_THOROUGH);
}

static gridcert_status propose_by_stretching(const gridcert_board *board, const gc_budget *budget,
                                             gridcert_placement **placement,
                                             gridcert_error *error) {
    gc_stretch stretch;
    GC_TRY(gc_propose_giant(board, budget, &stretch, error));
    *placement = gc_stretch_placement(&stretch, board->length, board->height);
    free(stretch.stored);
    return *placement ? GRIDCERT_OK : gc_out_of_memory(error);
}

gridcert_status gc_propose_up_to(const gridcert_board *board, int64_t enough, gc_effort effort,
                                 const gc_budget *budget, gridcert_placement **placement,
                                 gridcert_error *error) {
    *placement = NULL;
    if (board->length * board->height > GRIDCERT_MAX_CELLS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the heuristic takes at most %d cells",
                       GRIDCERT_MAX_CELLS);
    if (takes_stretching(board, effort))
        return propose_by_stretching(board, budget, placement, error);

    gc_crystals crystals;
    GC_TRY(gc_effort_crystals(board, effort, budget, &crystals, error));
    gc_repair repair = repair_of(board, gc_effort_work(effort), budget);
    if (enough < repair.wanted.stored) repair.wanted.stored = enough;
    gc_starts starts;
    gc_rank_starts(&crystals, board, budget, &repair.random, &starts);
    if (effort == GC_EFFORT_THOROUGH && takes_strips(board))
        search_by_strips(&repair, &starts);
    else
        gc_effort_try_starts(&repair, &starts, effort);
    gc_stretch best;
    GC_TRY(gc_repair_finish(&repair, &best, error));
    *placement = best.stored;
    return GRIDCERT_OK;
}

gridcert_status gc_propose(const gridcert_board *board, gc_effort effort, const gc_budget *budget,
                           gridcert_placement **placement, gridcert_error *error) {
    return gc_propose_up_to(board, INT64_MAX, effort, budget, placement, error);
}

gridcert_status gc_improve(const gridcert_board *board, gridcert_placement *placement,
                           uint64_t work, const gc_budget *budget, gridcert_error *error) {
    const size_t cells = (size_t)(board->length * board->height);
    gc_budget rest = *budget;
    if (gc_budget_afford(budget, 2 * cells, "the proposer", NULL)) return GRIDCERT_OK;
    rest.held += 2 * cells;
    gc_crystals crystals;
    GC_TRY(gc_effort_crystals(board, GC_EFFORT_THOROUGH, &rest, &crystals, error));
    gc_repair repair = repair_of(board, work, &rest);
    if (!repair.status) {
        gc_starts starts;
        gc_rank_starts(&crystals, board, &rest, &repair.random, &starts);
        memcpy(repair.trial.filling.stored->cells, placement->cells, cells);
        gc_repair_keep(&repair);
        wander(&repair, &starts);
    }
    gc_stretch best;
    GC_TRY(gc_repair_finish(&repair, &best, error));
    memcpy(placement->cells, best.stored->cells, cells);
    free(best.stored);
    return GRIDCERT_OK;
}

gridcert_status gridcert_propose(const gridcert_board *board, const gridcert_options *options,
                                 gridcert_placement **placement, gridcert_error *error) {
    gc_budget budget = gc_budget_start(options);
    return gc_propose(board, GC_EFFORT_THOROUGH, &budget, placement, error);
}

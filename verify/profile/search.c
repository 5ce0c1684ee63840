#include "verify/profile/search.h"

#include "models/support/error.h"
#include "verify/profile/memo.h"

#include <stdlib.h>
#include <string.h>

/* States merge at about a quarter of the visits, so a table at every cell would cost more in cache
 * misses than it saves. */
enum { CELLS_PER_MEMO = 4, STEPS_PER_POLL = 1 << 16 };

/* The search has one of these for each cell, in place of a call stack as deep as the tile. */
typedef struct frame {
    uint64_t *entry; /* In the cell's memo, or NULL. */
    int32_t need;
    bool may_leave_empty; /* That move is still to be tried. */
} frame;

typedef struct search {
    gc_plan plan;
    const gc_budget *budget;
    gridcert_error *error;
    gridcert_status status;
    int64_t steps;
    uint64_t bytes;
    const int32_t *bounds;
    frame *frames;
    uint64_t *states; /* The one before each cell, and the last. */
    gc_memo *memos;
} search;

static bool grow(search *self, gc_memo *memo) {
    size_t entry_size = self->plan.words * sizeof *memo->entries, old = memo->capacity * entry_size;
    self->bytes += gc_memo_next_capacity(memo) * entry_size;
    self->status = gc_budget_afford(self->budget, self->bytes, "the DP", self->error);
    if (self->status == GRIDCERT_OK && !gc_memo_grow(memo, self->plan.words))
        self->status = gc_out_of_memory(self->error);
    self->bytes -= old;
    return self->status == GRIDCERT_OK;
}

static bool may_go_on(search *self) {
    self->status = self->steps < 0 ? gc_fail(self->error, GRIDCERT_UNDECIDED, "too many states")
                                   : gc_budget_poll(self->budget, self->error);
    return self->status == GRIDCERT_OK;
}

typedef enum answer { NO, YES, OPEN } answer;

/* Answers from the bounds and the memo, or else starts the cell's frame. */
__attribute__((always_inline)) static inline answer enter(search *self, size_t words, size_t at,
                                                          int32_t need) {
    int32_t loss = self->bounds[at] - need;
    if (loss < 0) return NO;
    if (at == self->plan.size) return YES;
    if ((--self->steps < 0 || self->steps % STEPS_PER_POLL == 0) && !may_go_on(self)) return NO;
    uint64_t *entry = NULL;
    if (at % CELLS_PER_MEMO == 0) {
        gc_memo *memo = &self->memos[at / CELLS_PER_MEMO];
        if (gc_memo_is_full(memo) && !grow(self, memo)) return NO;
        entry = gc_memo_find(memo, words, self->states + at * words);
        if (gc_memo_loses_more(entry, loss)) return NO;
        if (gc_memo_loses_at_most(entry, loss)) return YES;
    }
    self->frames[at] = (frame){entry, need, true};
    return OPEN;
}

/* Whether the cells from `root` on can take `need` Xs after the state stored for `root`. */
__attribute__((always_inline)) static inline bool can_reach_in(search *self, size_t words,
                                                               size_t root, int32_t need) {
    size_t at = root;
    for (answer found = enter(self, words, at, need); self->status == GRIDCERT_OK;) {
        if (found != OPEN && at-- == root) return found == YES;
        frame *here = &self->frames[at];
        uint64_t *state = self->states + at * words;
        if (found == OPEN && gc_plan_place_x(&self->plan, words, at, state, state + words)) {
            found = enter(self, words, ++at, here->need - 1);
        } else if (found != YES && here->may_leave_empty &&
                   gc_plan_leave_empty(&self->plan, words, at, state, state + words)) {
            here->may_leave_empty = false;
            found = enter(self, words, ++at, here->need);
        } else {
            if (found == OPEN) found = NO;
            if (here->entry)
                gc_memo_learn(&self->memos[at / CELLS_PER_MEMO], words, here->entry, state,
                              self->bounds[at] - here->need, found == YES);
        }
    }
    return false;
}

static bool can_reach(search *self, size_t root, int32_t need) {
    if (self->plan.words == 1) return can_reach_in(self, 1, root, need);
    if (self->plan.words == 2) return can_reach_in(self, 2, root, need);
    return can_reach_in(self, self->plan.words, root, need);
}

/* A move at `at` that leads to `need` Xs: GC_X, GC_FREE, or 0 if there is none. It uses the later
 * bounds only, and leaves the move's state stored for the next cell. */
static char choose(search *self, size_t at, int32_t need) {
    size_t words = self->plan.words;
    uint64_t *state = self->states + at * words;
    if (gc_plan_place_x(&self->plan, words, at, state, state + words) &&
        can_reach(self, at + 1, need - 1))
        return GC_X;
    if (self->status == GRIDCERT_OK &&
        gc_plan_leave_empty(&self->plan, words, at, state, state + words) &&
        can_reach(self, at + 1, need))
        return GC_FREE;
    return 0;
}

static void find_bounds(search *self, const gc_tile *tile, const gridcert_placement *proposal,
                        int32_t *bounds) {
    size_t size = self->plan.size, width = (size_t)gc_tile_width(tile);
    bool uncapped = self->steps == GC_SEARCH_UNCAPPED;
    uint64_t fixed_bytes = self->bytes;
    int32_t proposed = 0; /* On the same suffix; no search is needed to reach as much. */
    bounds[size] = 0;
    for (size_t at = size; at-- > 0 && self->status == GRIDCERT_OK;) {
        /* No search has come this far up yet, so the state here has no bits. A required X can make
         * a longer suffix worth less. */
        int32_t bound = bounds[at + 1] + 1;
        proposed += proposal->cells[gc_tile_index(tile, (int64_t)at)] == GC_X;
        while (bound > proposed && !choose(self, at, bound) && self->status == GRIDCERT_OK) bound--;
        bounds[at] = bound;
        if (!uncapped || at % width != 0 || self->status != GRIDCERT_OK) continue;
        gc_budget_progress(self->budget, "sweeping lines", (size - at) / width, size / width);
        /* On a rectangle no line takes fewer states than the last, and tables are over a third
         * full. */
        if (!tile->board->cells && size - at > width)
            self->status = gc_budget_afford(
                self->budget, fixed_bytes + (self->bytes - fixed_bytes) / (size - at) / 2 * size,
                "the DP", self->error);
    }
}

static void find_placement(search *self, const gc_tile *tile, gridcert_placement **better) {
    gridcert_placement *placement = *better = gc_placement_new(tile->board);
    if (!placement) {
        self->status = gc_out_of_memory(self->error);
        return;
    }
    int32_t need = self->bounds[0];
    for (size_t at = 0; at < self->plan.size && self->status == GRIDCERT_OK; at++) {
        char move = choose(self, at, need);
        need -= move == GC_X;
        if (self->plan.cells[at] != GC_HOLE)
            placement->cells[gc_tile_index(tile, (int64_t)at)] = move;
    }
}

gridcert_status gc_search_tile(const gc_task *task, const gc_tile *tile, int64_t *steps,
                               int32_t *bounds, gridcert_placement **better,
                               gridcert_error *error) {
    const gc_budget *budget = task->budget;
    search self = {.budget = budget, .error = error, .steps = *steps, .bounds = bounds};
    self.status = gc_budget_poll(budget, error);
    if (self.status == GRIDCERT_OK) self.status = gc_plan_make(tile, budget, &self.plan, error);
    size_t size = self.plan.size, memo_count = size / CELLS_PER_MEMO + 1;
    if (self.status == GRIDCERT_OK) {
        self.frames = calloc(size, sizeof *self.frames);
        self.states = calloc(size + 1, self.plan.words * sizeof *self.states);
        self.memos = calloc(memo_count, sizeof *self.memos);
        self.bytes = self.plan.bytes + memo_count * sizeof *self.memos +
                     size * (sizeof *self.frames + self.plan.words * sizeof *self.states);
        if (!self.frames || !self.states || !self.memos) self.status = gc_out_of_memory(error);
    }
    if (self.status == GRIDCERT_OK) find_bounds(&self, tile, task->proposal, bounds);
    if (self.status == GRIDCERT_OK && better && bounds[0] > gc_placement_count(task->proposal))
        find_placement(&self, tile, better);
    for (size_t k = 0; self.memos && k < memo_count; k++) gc_memo_free(&self.memos[k]);
    free(self.memos);
    free(self.states);
    free(self.frames);
    gc_plan_free(&self.plan);
    *steps = self.steps;
    return self.status;
}

/* Lays each periodic pattern on the board, repairs it where it does not fit, and keeps the best.
 * All effort is counted in steps, never in time, so that results repeat. */
#include "src/propose/propose.h"

#include "models/board/runs.h"
#include "models/support/error.h"
#include "src/propose/strip.h"
#include "src/propose/window.h"

#include <gridcert/prove.h>

#include <stdlib.h>

enum {
    BORDER_WIDTH = 5,     /* Deep enough to mend the border of a crystal. */
    STRIP_WIDTH = 7,      /* For shapes, and narrow boards too long for one pass. */
    STRIP_LINES = 256,    /* Longer strips are repaired in overlapping pieces. */
    EXACT_SIZE = 1 << 27, /* The most that one exact pass over a narrow board may take. */
    STRIP_WORK = 1 << 17, /* Lines of strips for one board, a few seconds' worth at most. */
    WINDOW_SIDE = 12,
    WINDOW_WORK = 1 << 21, /* Steps in windows for one board, about a second's worth. */
    STEPS_PER_PAIR = 12,   /* Of cells in a window: what a small board gets in all. */
    STEPS_PER_CELL = 100,  /* Before the search starts again from another pattern. */
    MIN_WINDOW_STEPS = 50,
    DEEP_INSIDE = 24 /* On a rectangle, the pattern is left alone this far from the border. */
};

typedef struct {
    const gridcert_board *board;
    const gc_budget *budget;
    gc_random random;
    gc_canvas best, trial;
    gc_crystal patterns[GC_MAX_CRYSTALS]; /* The best first. */
    size_t pattern_count;
    int64_t ceiling; /* No board has more Xs, so the search ends there. */
} search;

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static bool should_stop(const search *self) {
    return self->best.count == self->ceiling || gc_budget_poll(self->budget, NULL);
}

static void keep_if_better(search *self) {
    if (self->trial.count > self->best.count) gc_canvas_copy(&self->best, &self->trial);
}

/* Orders the patterns by their Xs once laid. The first is laid even if the budget is spent. */
static void rank_patterns(search *self) {
    self->pattern_count = gc_list_crystals(self->board, self->budget->options.seed, self->patterns);
    int64_t counts[GC_MAX_CRYSTALS];
    for (size_t k = 0; k < self->pattern_count && (!k || !should_stop(self)); k++) {
        gc_crystal pattern = self->patterns[k];
        gc_canvas_lay(&self->trial, &pattern);
        keep_if_better(self);
        size_t place = k;
        for (; place && counts[place - 1] < self->trial.count; place--) {
            counts[place] = counts[place - 1];
            self->patterns[place] = self->patterns[place - 1];
        }
        counts[place] = self->trial.count;
        self->patterns[place] = pattern;
    }
}

/* Where the next piece of `size` starts, when pieces overlap by at least a third and the last is
 * flush with the end. Past the last piece it is `total`. */
static int64_t next_start(search *self, int64_t start, int64_t size, int64_t total) {
    if (start + size >= total) return total;
    int64_t step = size / 2 + (int64_t)gc_random_below(&self->random, (uint64_t)size / 6 + 1);
    return smaller(start + step, total - size);
}

static int64_t strip_width(const gridcert_board *board) {
    int64_t side = smaller(board->length, board->height);
    return board->cells || side <= GC_MAX_STRIP_WIDTH ? smaller(side, STRIP_WIDTH) : BORDER_WIDTH;
}

/* Repairs the strip of rows or of columns that starts at `offset`. */
static void repair_band(search *self, gc_strip *strip, bool of_rows, int64_t offset) {
    int64_t along = of_rows ? self->board->length : self->board->height;
    int64_t width = strip_width(self->board);
    int64_t lines = smaller(along, STRIP_LINES);
    for (int64_t start = 0; start < along && !should_stop(self);
         start = next_start(self, start, lines, along)) {
        gc_region region = of_rows ? (gc_region){offset, start, width, lines}
                                   : (gc_region){start, offset, lines, width};
        gc_strip_repair(strip, &self->trial, region, self->budget, &self->random);
    }
}

/* Goes once round the borders of a rectangle, or over all of a shape. Returns the lines done. */
static int64_t repair_round(search *self, gc_strip *strip) {
    const gridcert_board *board = self->board;
    int64_t work = 0, width = strip_width(board);
    for (int side = 0; side < (board->cells ? 2 : 4); side++) {
        bool of_rows = side % 2 == 0;
        int64_t across = of_rows ? board->height : board->length;
        int64_t along = of_rows ? board->length : board->height;
        int64_t offset = side < 2 ? 0 : across - width;
        do {
            repair_band(self, strip, of_rows, offset);
            work += along;
            offset = board->cells ? next_start(self, offset, width, across) : across;
        } while (offset < across);
    }
    return work;
}

/* How many rounds may gain nothing. Such a round still shuffles ties, which can open the way for
 * the next, so a board that is in the running gets several. */
static int patience(const search *self) {
    return self->trial.count + 1 >= self->best.count ? 5 : 1;
}

static bool repair_by_strips(search *self) {
    const gridcert_board *board = self->board;
    gc_strip *strip =
        gc_strip_new(strip_width(board), smaller(board->length + board->height, STRIP_LINES));
    if (!strip) return false;
    int64_t work = 0;
    for (size_t k = 0; k < self->pattern_count && work < STRIP_WORK && !should_stop(self); k++) {
        gc_canvas_lay(&self->trial, &self->patterns[k]);
        for (int idle = 0; idle < patience(self) && work < STRIP_WORK;) {
            int64_t before = self->trial.count;
            work += repair_round(self, strip);
            idle = self->trial.count > before ? 0 : idle + 1;
        }
        keep_if_better(self);
    }
    gc_strip_free(strip);
    return true;
}

static bool is_narrow(const search *self) {
    int64_t width = smaller(self->board->length, self->board->height);
    if (self->board->rule->run != 3 || width > GC_MAX_STRIP_WIDTH) return false;
    uint64_t size = gc_strip_size(width, self->board->length + self->board->height - width);
    return size <= EXACT_SIZE && !gc_budget_afford(self->budget, size, "the proposer", NULL);
}

static bool solve_narrow(search *self) {
    int64_t length = self->board->length, height = self->board->height;
    int64_t width = smaller(length, height);
    gc_strip *strip = gc_strip_new(width, length + height - width);
    if (!strip) return false;
    gc_strip_repair(strip, &self->best, (gc_region){0, 0, height, length}, self->budget,
                    &self->random);
    gc_strip_free(strip);
    return true;
}

static bool is_deep_inside(const gridcert_board *board, gc_region region) {
    return !board->cells && smaller(region.row, region.column) > DEEP_INSIDE &&
           board->height - region.row - region.rows > DEEP_INSIDE &&
           board->length - region.column - region.columns > DEEP_INSIDE;
}

/* Repairs overlapping windows all over the board, and returns how many. With no `window` it only
 * counts them. */
static int64_t sweep_windows(search *self, gc_window *window, gc_region size, int64_t steps) {
    const gridcert_board *board = self->board;
    int64_t count = 0;
    for (gc_region at = size; at.row < board->height;
         at.row = next_start(self, at.row, at.rows, board->height))
        for (at.column = 0; at.column < board->length;
             at.column = next_start(self, at.column, at.columns, board->length)) {
            if (is_deep_inside(board, at)) continue;
            count++;
            if (!window) continue;
            if (should_stop(self)) return count;
            gc_window_repair(window, &self->trial, at, steps, &self->random);
        }
    return count;
}

static bool repair_by_windows(search *self) {
    const gridcert_board *board = self->board;
    gc_window *window = gc_window_new();
    if (!window) return false;
    gc_region size = {0, 0, board->height, board->length};
    if (size.rows * size.columns > GC_MAX_WINDOW_CELLS) {
        int64_t area = WINDOW_SIDE * WINDOW_SIDE;
        size.rows = smaller(board->height, area / smaller(board->length, WINDOW_SIDE));
        size.columns = smaller(board->length, area / size.rows);
    }
    int64_t cells = size.rows * size.columns, windows = sweep_windows(self, NULL, size, 0);
    int64_t work = smaller(WINDOW_WORK / (windows + 1), STEPS_PER_PAIR * cells * cells);
    int64_t steps = smaller(work, STEPS_PER_CELL * cells) + MIN_WINDOW_STEPS;
    for (int64_t k = 0; k * steps <= work && !should_stop(self); k++) {
        if (k)
            gc_canvas_lay(&self->trial, &self->patterns[(size_t)k % self->pattern_count]);
        else
            gc_canvas_copy(&self->trial, &self->best);
        sweep_windows(self, window, size, steps);
        keep_if_better(self);
    }
    free(window);
    return true;
}

/* False if there is no memory. */
static bool improve(search *self) {
    if (should_stop(self)) return true;
    if (is_narrow(self)) return solve_narrow(self);
    return self->board->rule->run == 3 ? repair_by_strips(self) : repair_by_windows(self);
}

gridcert_status gc_propose(const gridcert_board *board, gc_effort effort, const gc_budget *budget,
                           gridcert_placement **placement, gridcert_error *error) {
    *placement = NULL;
    if (board->length * board->height > GRIDCERT_MAX_CELLS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the heuristic takes at most %d cells",
                       GRIDCERT_MAX_CELLS);
    search self = {.board = board, .budget = budget, .random = {budget->options.seed}};
    self.ceiling = gc_counting_bound(board);
    if (gc_canvas_start(&self.best, board) && gc_canvas_start(&self.trial, board)) {
        rank_patterns(&self);
        if (effort == GC_EFFORT_QUICK || improve(&self))
            *placement = gc_canvas_placement(&self.best);
    }
    gc_canvas_release(&self.best);
    gc_canvas_release(&self.trial);
    return *placement ? GRIDCERT_OK : gc_out_of_memory(error);
}

gridcert_status gridcert_propose(const gridcert_board *board, const gridcert_options *options,
                                 gridcert_placement **placement, gridcert_error *error) {
    gc_budget budget = gc_budget_start(options);
    return gc_propose(board, GC_EFFORT_THOROUGH, &budget, placement, error);
}

int64_t gc_crystal_bound(const gridcert_board *rectangle) {
    gc_crystal patterns[GC_MAX_CRYSTALS];
    int64_t most = 0;
    for (size_t k = gc_list_crystals(rectangle, 0, patterns); k-- > 0;) {
        int64_t count = gc_crystal_count(&patterns[k], rectangle->length, rectangle->height);
        if (count > most) most = count;
    }
    return most;
}

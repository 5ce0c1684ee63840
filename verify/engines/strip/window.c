/* A linear program makes the heaviest filling as light as it can, under weights that add up to 1.
 * Each round adds that filling as a row. */
#include "verify/engines/strip/window.h"

#include "verify/engines/ilp/lp.h"
#include "verify/engines/strip/scores.h"

#include <math.h>

enum {
    MOST_CELLS = GC_MAX_WINDOW_SIDE * GC_MAX_WINDOW_SIDE,
    MOST_STATES = 1000000,
    MOST_ROUNDS = 1000,
    MOST_TOTAL = 2000,
    NO_ORBIT = -1
};

typedef struct weighing {
    gc_window_search search;
    gc_workspace space;
    int side;
    gc_scored scored;
    gc_lp *lp;
    int orbit_of[MOST_CELLS]; /* by cell, rank by rank */
    int orbit_count;          /* and the column of the heaviest filling */
    gc_weighted_window *best;
} weighing;

/* On hexagons, the cells that stay in the window are those with three depths below its side. */
static gridcert_position rotated(const weighing *self, gridcert_position at) {
    const int64_t last = self->side - 1;
    if (!self->search.is_hex) return (gridcert_position){at.column, last - at.row};
    return (gridcert_position){last - at.column, at.row - at.column + 2 * last - 3 * last / 2};
}

static void find_orbits(weighing *self) {
    const int side = self->side, rotations = self->search.is_hex ? 3 : 4;
    self->orbit_count = 0;
    for (int cell = 0; cell < side * side; cell++) {
        gridcert_position at = {cell % side, cell / side};
        int64_t least = cell;
        for (int turn = 0; turn < 2 * rotations && least != NO_ORBIT; turn++) {
            if (turn == rotations && self->search.is_mirrored)
                at = (gridcert_position){side - 1 - at.column, side - 1 - at.row};
            at = rotated(self, at);
            if (at.column * side + at.row < least) least = at.column * side + at.row;
            if (at.column < 0 || at.column >= side) least = NO_ORBIT;
        }
        self->orbit_of[cell] = least == NO_ORBIT ? NO_ORBIT
                               : least == cell   ? self->orbit_count++
                                                 : self->orbit_of[least];
    }
}

/* The weight of these cells, less `heaviest` times that of the heaviest filling. */
static void add_row(weighing *self, const bool *is_x, int heaviest, int64_t least, int64_t most) {
    int columns[MOST_CELLS + 1], counts[MOST_CELLS + 1] = {0};
    for (int k = 0; k <= self->orbit_count; k++) columns[k] = k;
    for (int cell = 0; cell < self->side * self->side; cell++)
        if (self->orbit_of[cell] != NO_ORBIT) counts[self->orbit_of[cell]] += !is_x || is_x[cell];
    counts[self->orbit_count] = -heaviest;
    gc_lp_add_row(self->lp, self->orbit_count + 1, columns, counts, least, most);
}

static void keep_if_sparser(weighing *self, const double *weights, double heaviest) {
    const int side = self->side;
    const int64_t total = gc_common_denominator(weights, side * side, MOST_TOTAL);
    const int64_t most = llround(heaviest * (double)total);
    gc_weighted_window *best = self->best;
    if (!total || (best->side && most * best->total >= best->most * total)) return;
    *best = (gc_weighted_window){side, .total = total, .most = most};
    for (int cell = 0; cell < side * side; cell++)
        best->weights[cell % side][cell / side] = llround(weights[cell] * (double)total);
}

static gridcert_status weigh(weighing *self) {
    add_row(self, NULL, 0, 1, 1);
    gc_lp_set_objective(self->lp, self->orbit_count, -1);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        GC_TRY(gc_lp_solve(self->lp, self->space.error));
        double weights[MOST_CELLS] = {0}, heaviest = 0;
        bool is_x[MOST_CELLS];
        for (int cell = 0; cell < self->side * self->side; cell++)
            weights[cell] = gc_lp_primal(self->lp, self->orbit_of[cell]);
        GC_TRY(gc_fill_heaviest(&self->space, &self->scored, weights, is_x, &heaviest));
        if (isinf(heaviest)) break;
        if (heaviest < gc_lp_primal(self->lp, self->orbit_count) + GC_SCORE_TOLERANCE) {
            keep_if_sparser(self, weights, heaviest);
            break;
        }
        add_row(self, is_x, 1, -GC_LP_INFINITY, 0);
    }
    return GRIDCERT_OK;
}

static gridcert_status try_side(weighing *self) {
    const gc_strip_boards boards = {self->search.rule, self->side, .before = GC_MAX_STRIP_WIDTH,
                                    .after = GC_MAX_STRIP_WIDTH, .starts_open = true};
    find_orbits(self);
    gridcert_status status = gc_scored_build(&self->space, boards, MOST_STATES, &self->scored);
    self->lp = status ? NULL : gc_lp_new(self->orbit_count + 1, &self->space.meter.budget);
    if (!status) status = self->lp ? weigh(self) : gc_out_of_memory(self->space.error);
    gc_lp_free(self->lp);
    gc_automaton_free(&self->scored.automaton);
    return status;
}

static gridcert_status try_sides(void *context, gridcert_error *error) {
    weighing *self = context;
    const gc_weighted_window *best = self->best;
    self->space.error = error;
    for (self->side = 1; self->side <= GC_MAX_WINDOW_SIDE; self->side++) {
        const gridcert_status status = try_side(self);
        if (status == GRIDCERT_FAILED) return status;
        if (status ||
            (best->side && best->most * self->search.cells <= self->search.xs * best->total))
            break;
    }
    return gc_budget_poll(&self->space.meter.budget, error);
}

gridcert_status gc_find_window(gc_window_search search, const gc_budget *budget,
                               gc_weighted_window *window, gridcert_error *error) {
    weighing self = {search, .best = window};
    *window = (gc_weighted_window){0};
    gc_workspace_open(&self.space, budget, error);
    const gridcert_status status = gc_lp_run_apart(try_sides, &self, error);
    gc_workspace_close(&self.space);
    return status;
}

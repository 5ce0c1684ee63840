/* Closing a theorem by a ring. The best wide boards set the toll. The ring is deepened until no
 * side beats that toll, and then until the checker's walk meets those boards. */
#include "src/theorem/boards.h"
#include "src/theorem/probe.h"
#include "src/theorem/ring.h"
#include "src/theorem/ways.h"
#include "verify/engines/strip/scores.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_SIDE_STATES = 8000000,
    DEPTHS_WALKED = 3,
    MOST_ROUNDS = 4,
    LAST_SIDE = 127,
    SHORT_PERIOD = 8
};

typedef struct closing {
    gc_theorem_draft *draft;
    gridcert_error *error;
    int period;
    /* What a period adds to each side of the best boards, past the crystal's share of the cells;
     * times the period. */
    int64_t border_gain;
    gc_ring ring;
    gc_wide wide;
    gc_shortfalls open;
} closing;

/* A class of wide boards, of which there is one for each `number` below the period's square. */
static gc_case_size class_of(const closing *self, int number) {
    const int first = gc_least_wide_side(self->draft), p = self->period;
    const int length = first + number % p;
    return (gc_case_size){length, self->draft->has_triangles ? length : first + number / p, p, p};
}

/* The gains of a board that is the crystal inside, and has the best border. */
static gc_gains best_gains(const closing *self, gc_case_size size, int64_t xs) {
    const gc_crystal *crystal = self->draft->crystals.items;
    const int64_t p = self->period;
    const int64_t crossing = p * p * gc_crystal_xs(crystal) / gc_crystal_size(crystal);
    const int64_t rows = (crossing * size.length + self->border_gain + p - 1) / p;
    return (gc_gains){xs, (crossing * size.height + self->border_gain + p - 1) / p,
                      self->draft->has_triangles ? 0 : rows, crossing};
}

/* Seeks a first board for a class, and then one with the best border so far. */
static gridcert_status level_class(closing *self, gc_case_size size, bool *is_met) {
    gc_theorem_draft *draft = self->draft;
    GC_TRY(gc_seek_board(draft, size, NULL, GC_FIRST_SEARCH, is_met, self->error));
    if (!*is_met) return GRIDCERT_OK;
    const gc_gains gains = gc_gains_at(gc_best_board(draft, size), size);
    const int64_t border = gains.columns * self->period - gains.crossing * size.height;
    if (border > self->border_gain) self->border_gain = border;
    const gc_gains wanted = best_gains(self, size, gains.stored);
    return gc_seek_board(draft, size, &wanted, GC_LONG_SEARCH, is_met, self->error);
}

/* A ring gives every class the same border, so each must have the best. */
static gridcert_status level_classes(closing *self) {
    gc_budget_progress(self->draft->budget, "wide boards", 0, 0);
    self->border_gain = INT32_MIN;
    bool is_met = true;
    for (int number = 0; number < self->period * self->period && is_met; number++) {
        const int64_t before = self->border_gain;
        GC_TRY(level_class(self, class_of(self, number), &is_met));
        if (self->border_gain > before) number = -1;
    }
    return is_met ? GRIDCERT_OK
                  : gc_stop(self->draft->budget, GC_CAUSE_EFFORT, self->error,
                            "the best wide boards gain unevenly, which no ring explains");
}

static void set_depth(closing *self, int depth) {
    const gc_case_size square = class_of(self, 0);
    const gc_gains gains = best_gains(self, square, 0);
    const int64_t gain =
        self->draft->has_triangles ? gains.columns : gains.columns + gains.rows + gains.crossing;
    self->ring = (gc_ring){self->draft->window, self->draft->has_triangles, .depth = depth};
    gc_set_toll(&self->ring, (int)square.length, self->period, gain);
}

static gridcert_status test_side(const closing *self, bool *holds) {
    const gc_ring *ring = &self->ring;
    const double total = (double)ring->window.total;
    double weights[GC_MAX_RING_DEPTH];
    for (int lane = 0; lane < ring->depth; lane++)
        weights[lane] = (double)gc_side_weight(ring, lane) / total;
    const gc_strip_boards boards = {self->draft->rule, ring->depth, .after = GC_MAX_STRIP_WIDTH,
                                    .starts_open = true};
    gc_workspace space;
    gc_scored side;
    gc_cycle cycle = {0};
    gc_workspace_open(&space, self->draft->budget, self->error);
    gridcert_status status = gc_scored_build(&space, boards, MOST_SIDE_STATES, &side);
    if (!status)
        status = gc_find_heavy_cycle(&space, &side, weights, (double)ring->toll / total, &cycle);
    gc_automaton_free(&side.automaton);
    gc_workspace_close(&space);
    *holds = !cycle.ranks;
    return status;
}

/* A triangle that is too small for a seam needs a board of its own. */
static gridcert_status fill_cases(closing *self) {
    gc_theorem_draft *draft = self->draft;
    for (size_t k = 0; k < self->wide.widths.count; k++) {
        gc_width *cases = &self->wide.widths.items[k];
        const gc_case_size size = gc_size_of(draft, &self->wide, cases, cases->first);
        const gc_gains wanted = gc_gains_at(gc_wide_board(draft, size.length, size.height), size);
        if (!gc_best_board(draft, size))
            GC_TRY(gc_seek_board(draft, size, &wanted, GC_LONG_SEARCH, NULL, self->error));
        GC_TRY(gc_fill_width(draft, &self->wide, cases, self->error));
    }
    return GRIDCERT_OK;
}

/* The cases below `from` each have a bound of their own, and those from there on share one. */
static gridcert_status draft_wide(closing *self, int first, int from) {
    gc_wide_free(&self->wide);
    self->wide = (gc_wide){self->period, first, .from = from};
    gc_write_ring(&self->ring, first, &self->wide.proof);
    GC_TRY(gc_list_wide(self->draft, &self->wide, self->error));
    return fill_cases(self);
}

/* Seeks better boards for the open cases, the largest first, up to one that has none. `*beaten` is
 * its shorter side; or 0 if all have got one. */
static gridcert_status mend_open(closing *self, int *beaten) {
    const gc_wide *wide = &self->wide;
    *beaten = 0;
    for (size_t k = 0; k < self->open.count && !*beaten; k++) {
        const gc_shortfall open = self->open.items[k];
        const gc_case_size size = {open.length, open.height,
                                   open.length < wide->from ? 0 : wide->period,
                                   open.height < wide->from ? 0 : wide->period};
        bool has_improved = false;
        GC_TRY(gc_mend(self->draft, size, open.most, &has_improved, self->error));
        if (!has_improved) *beaten = (int)(open.length < open.height ? open.length : open.height);
    }
    return GRIDCERT_OK;
}

/* The ring starts past the last side at which it is not met. */
static gridcert_status walk(closing *self, bool *is_met) {
    gc_theorem_draft *draft = self->draft;
    const int least = gc_least_wide_side(draft), room = gc_least_ring_side(&self->ring);
    int first = room > least || draft->has_triangles ? room : least;
    const int from = first > least ? first + self->period : least + (first == least) * self->period;
    for (int round = 0; round < MOST_ROUNDS && from + self->period <= LAST_SIDE; round++) {
        GC_TRY(draft_wide(self, first, from));
        GC_TRY(gc_probe(draft, &self->wide, &self->open, self->error));
        *is_met = !self->open.count;
        int beaten = 0;
        GC_TRY(mend_open(self, &beaten));
        if (*is_met || beaten >= from) break;
        if (beaten) first = beaten + 1;
        const gc_shortfall largest = self->open.items[0];
        *is_met = largest.length == beaten || largest.height == beaten;
        if (*is_met) return draft_wide(self, first, from);
    }
    return GRIDCERT_OK;
}

static bool has_tight_window(const gc_theorem_draft *draft) {
    const gc_weighted_window *window = &draft->window;
    const gc_crystal *crystal = draft->crystals.items;
    return window->side &&
           window->most * gc_crystal_size(crystal) == window->total * gc_crystal_xs(crystal);
}

bool gc_is_ring_promising(const gc_theorem_draft *draft) {
    return has_tight_window(draft) && gc_crystal_period(draft) <= SHORT_PERIOD;
}

static gridcert_status deepen(closing *self) {
    gc_theorem_draft *draft = self->draft;
    const bool is_tight = has_tight_window(draft);
    /* These boards also serve a conjecture, where there is no ring. */
    if (is_tight || self->period <= SHORT_PERIOD) GC_TRY(level_classes(self));
    if (!is_tight)
        return gc_stop(draft->budget, GC_CAUSE_EFFORT, self->error,
                       "no window is as sparse as the crystal");
    set_depth(self, 1);
    int depth = gc_least_depth(&self->ring, draft->rule);
    for (int walked = 0; depth <= GC_MAX_RING_DEPTH && walked < DEPTHS_WALKED; depth++) {
        char stage[32];
        snprintf(stage, sizeof stage, "ring of depth %d", depth);
        gc_budget_progress(draft->budget, stage, 0, 0);
        set_depth(self, depth);
        bool holds = false, is_met = false;
        gridcert_status status = test_side(self, &holds);
        if (!status && holds) status = walk(self, &is_met);
        if (status == GRIDCERT_UNDECIDED) break;
        if (status || is_met) return status;
        walked += holds;
    }
    GC_TRY(gc_budget_poll(draft->budget, self->error));
    return gc_stop(draft->budget, GC_CAUSE_EFFORT, self->error,
                   "no ring of a depth below %d meets the best wide boards", depth);
}

gridcert_status gc_close_by_ring(gc_theorem_draft *draft, gridcert_error *error) {
    closing self = {draft, error, .period = gc_crystal_period(draft)};
    const gridcert_status status = deepen(&self);
    free(self.open.items);
    if (status)
        gc_wide_free(&self.wide);
    else
        draft->wide = self.wide;
    return status;
}

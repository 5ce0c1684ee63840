/* A linear program shares out each lane among its bands, and gives each band a toll. Each round
 * adds, as rows, cycles that beat their tolls. Of the weights that serve, it takes those nearest to
 * an even taper across each overlap, since those leave the sweep little slack. */
#include "verify/engines/strip/bands.h"

#include "verify/engines/ilp/lp.h"
#include "verify/engines/strip/scores.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_BANDS = 8,
    MOST_COLUMNS = MOST_BANDS * (GC_MAX_STRIP_WIDTH + 1),
    MOST_ROUNDS = 500,
    TAPER_STEPS = 60,
    MOST_SCALE = 1 << 20
};

/* Each band has a column for each lane's weight, and then one for its toll. As many columns follow
 * for their distances from the taper. */
typedef struct weighing {
    gc_band_search search;
    uint64_t most_size;
    gc_workspace space;
    gc_lp *lp;
    int count, column_count;
    gc_scored bands[MOST_BANDS];
    double solution[MOST_COLUMNS];
} weighing;

static int first_lane(const weighing *self, int band) {
    const int spare = self->search.boards.width - self->search.lanes;
    return band ? (2 * band * spare + self->count - 1) / (2 * (self->count - 1)) : 0;
}

static int column_of(const weighing *self, int band, int lane) {
    return band * (self->search.lanes + 1) + lane;
}

/* How deep a lane of the strip lies in a band, from an edge that is not the border; or 0. */
static int depth_in(const weighing *self, int band, int lane) {
    const int first = first_lane(self, band), end = first + self->search.lanes;
    if (lane < first || lane >= end) return 0;
    const int before = band > 0 ? lane - first + 1 : GC_MAX_STRIP_WIDTH;
    const int after = band + 1 < self->count ? end - lane : GC_MAX_STRIP_WIDTH;
    return before < after ? before : after;
}

static void share_lane(weighing *self, int lane) {
    int columns[MOST_BANDS], ones[MOST_BANDS], count = 0, depths = 0;
    for (int band = 0; band < self->count; band++) depths += depth_in(self, band, lane);
    for (int band = 0; band < self->count; band++) {
        if (!depth_in(self, band, lane)) continue;
        const int column = columns[count] = column_of(self, band, lane - first_lane(self, band));
        const int both[] = {column, self->column_count + column};
        const int taper = (int)lround((double)TAPER_STEPS * depth_in(self, band, lane) / depths);
        ones[count++] = 1;
        gc_lp_set_bounds(self->lp, column, -1, 2);
        gc_lp_set_bounds(self->lp, both[1], 0, GC_LP_INFINITY);
        gc_lp_set_objective(self->lp, both[1], -1);
        gc_lp_add_row(self->lp, 2, both, (int[]){TAPER_STEPS, -TAPER_STEPS}, -GC_LP_INFINITY,
                      taper);
        gc_lp_add_row(self->lp, 2, both, (int[]){TAPER_STEPS, TAPER_STEPS}, taper, GC_LP_INFINITY);
    }
    gc_lp_add_row(self->lp, count, columns, ones, 1, 1);
}

static void set_up(weighing *self) {
    int tolls[MOST_BANDS], periods[MOST_BANDS];
    for (int lane = 0; lane < self->search.boards.width; lane++) share_lane(self, lane);
    for (int band = 0; band < self->count; band++) {
        tolls[band] = column_of(self, band, self->search.lanes);
        periods[band] = self->search.period;
        gc_lp_set_bounds(self->lp, tolls[band], 0, self->search.boards.width);
    }
    gc_lp_add_row(self->lp, self->count, tolls, periods, self->search.gain, self->search.gain);
}

static gridcert_status test_band(weighing *self, int band, bool *holds) {
    const int lanes = self->search.lanes;
    const double *weights = self->solution + column_of(self, band, 0);
    gc_cycle cycle;
    GC_TRY(gc_find_heavy_cycle(&self->space, &self->bands[band], weights, weights[lanes], &cycle));
    if (!cycle.ranks) return GRIDCERT_OK;
    int columns[GC_MAX_STRIP_WIDTH];
    for (int lane = 0; lane <= lanes; lane++) columns[lane] = column_of(self, band, lane);
    cycle.xs[lanes] = -cycle.ranks;
    gc_lp_add_row(self->lp, lanes + 1, columns, cycle.xs, -GC_LP_INFINITY, 0);
    *holds = false;
    return GRIDCERT_OK;
}

static gridcert_status give_up(const weighing *self) {
    return gc_stop(&self->space.meter.budget, GC_CAUSE_EFFORT, self->space.error,
                   "bands of %d lanes gain more than the best boards of width %d",
                   self->search.lanes, self->search.boards.width);
}

static gridcert_status weigh(weighing *self) {
    set_up(self);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const gridcert_status status = gc_lp_solve(self->lp, self->space.error);
        if (status) return status == GRIDCERT_WRONG ? give_up(self) : status;
        for (int column = 0; column < self->column_count; column++)
            self->solution[column] = gc_lp_primal(self->lp, column);
        bool holds = true;
        for (int band = 0; band < self->count; band++) GC_TRY(test_band(self, band, &holds));
        if (holds) return GRIDCERT_OK;
    }
    return give_up(self);
}

static gridcert_status solve(void *context, gridcert_error *error) {
    weighing *self = context;
    self->space.error = error;
    for (int band = 0; band < self->count; band++) {
        gc_strip_boards boards = self->search.boards;
        boards.before = first_lane(self, band);
        boards.after = boards.width - boards.before - self->search.lanes;
        boards.width = self->search.lanes;
        GC_TRY(gc_scored_build(&self->space, boards, self->most_size, &self->bands[band]));
    }
    self->lp = gc_lp_new(2 * self->column_count, &self->space.meter.budget);
    const gridcert_status status = self->lp ? weigh(self) : gc_out_of_memory(error);
    gc_lp_free(self->lp);
    return status;
}

static gridcert_status write_bands(const weighing *self, gc_buffer *text) {
    const int lanes = self->search.lanes;
    const int64_t scale = gc_common_denominator(self->solution, self->column_count, MOST_SCALE);
    if (!scale) return give_up(self);
    gc_buffer_printf(text, "bands %s %d scale %" PRId64 "\n",
                     self->search.boards.is_tall ? "length" : "height", self->search.boards.width,
                     scale);
    for (int band = 0; band < self->count; band++) {
        const int first = first_lane(self, band);
        gc_buffer_printf(text, "band %d %d ", first, first + lanes - 1);
        for (int lane = 0; lane <= lanes; lane++)
            gc_buffer_printf(text, lane < lanes ? " %lld" : "  toll %lld\n",
                             llround(self->solution[column_of(self, band, lane)] * (double)scale));
    }
    return GRIDCERT_OK;
}

/* Neighbours overlap by the span of a constraint, or more. */
gridcert_status gc_weigh_bands(gc_band_search search, uint64_t most_size, const gc_budget *budget,
                               gc_buffer *text, gridcert_error *error) {
    const gridcert_rule *rule = search.boards.rule;
    const int span = (search.boards.is_tall ? rule->columns : rule->rows);
    const int stride = search.lanes - span, spare = search.boards.width - search.lanes;
    weighing self = {search, most_size,
                     .count = stride > 0 ? (spare + stride - 1) / stride + 1 : 0};
    self.column_count = column_of(&self, self.count, 0);
    gc_workspace_open(&self.space, budget, error);
    gridcert_status status = self.count >= 2 && self.count <= MOST_BANDS
                                 ? gc_lp_run_apart(solve, &self, error)
                                 : give_up(&self);
    self.space.error = error;
    if (!status) status = write_bands(&self, text);
    for (int band = 0; band < MOST_BANDS; band++) gc_automaton_free(&self.bands[band].automaton);
    gc_workspace_close(&self.space);
    return status;
}

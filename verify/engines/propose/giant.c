/* A stretch for a rectangle of any size. Each stage searches a small board with seams, and its
 * result is judged by its count on the whole rectangle. */
#include "verify/engines/propose/stretched.h"

#include "models/system/packing.h"
#include "verify/engines/propose/loops.h"

#include <assert.h>
#include <stdlib.h>

enum {
    LAYINGS = 16,     /* The times that the densest loop is laid. */
    MARGIN = 6,       /* Between a seam and the border, beyond what a clipped pattern can reach. */
    NARROW_SIDE = 24, /* A side up to this needs no seam, so its strip may have any period. */
    MAX_PERIOD = 24,  /* That is tried for a strip, besides the length of the patterns. */
    PERIOD_TRIALS = 16, /* Share a stage. */
    GIANT_STAGES = 3    /* Share a thorough effort. */
};

typedef struct {
    const gridcert_board *rectangle;
    const gc_budget *budget;
    gc_random random;
    uint64_t spent; /* On crystals that were laid. */
    gc_crystals crystals;
    bool is_long;           /* For a strip: whether its seam is one of columns. */
    gc_stretch best;        /* Its `stored` is NULL until there is one. */
    int64_t count, ceiling; /* On the rectangle: the Xs of `best`, and what no board exceeds. */
    gridcert_error *error;
} giant;

static uint64_t stage_work(void) {
    return gc_effort_work(GC_THOROUGH) / GIANT_STAGES;
}

static bool is_clipped(const gridcert_board *rectangle) {
    return rectangle->rule->has_star || rectangle->wrap != GRIDCERT_WRAP_NONE;
}

/* The least side from which whole periods reach `side`, with room for a seam and its margins; or
 * `side` itself, and then the seam is dropped. */
static int64_t stored_side(const gridcert_board *rectangle, gc_seam *seam, int reach,
                           int64_t side) {
    const int64_t margin = MARGIN + (is_clipped(rectangle) ? reach - 1 : 0);
    const int64_t least = seam->period + reach - 1 + 2 * margin;
    if (seam->period && side > NARROW_SIDE && side >= least + seam->period)
        return least + (side - least) % seam->period;
    seam->period = 0;
    return side;
}

/* Starts a search on `stored`, a small board with seams of these periods. */
static gc_repair start_stage(giant *self, gc_stretch seams, gridcert_board *stored) {
    const gridcert_board *rectangle = self->rectangle;
    const gridcert_rule *rule = rectangle->rule;
    *stored = *rectangle;
    stored->length = stored_side(rectangle, &seams.columns, rule->columns, rectangle->length);
    stored->height = stored_side(rectangle, &seams.rows, rule->rows, rectangle->height);
    gc_centre_seams(stored, &seams);
    gc_repair repair = {.board = stored,
                        .budget = self->budget,
                        .random = {gc_random_next(&self->random)},
                        .wanted = {.stored = INT64_MAX},
                        .work = stage_work()};
    gc_repair_start(&repair, seams.columns, seams.rows);
    return repair;
}

static int64_t count_of(const giant *self, const gc_stretch *stretch) {
    return gc_stretch_count(stretch, self->rectangle->length, self->rectangle->height);
}

static bool goes_on(const giant *self, gc_repair *repair) {
    return !gc_repair_is_over(repair) && count_of(self, &repair->best.filling) < self->ceiling;
}

static gridcert_status finish_stage(giant *self, gc_repair *repair) {
    gc_stretch found;
    GC_TRY(gc_repair_finish(repair, &found, self->error));
    if (self->best.stored && count_of(self, &found) <= self->count) {
        free(found.stored);
        return GRIDCERT_OK;
    }
    free(self->best.stored);
    self->best = found;
    self->count = count_of(self, &found);
    return GRIDCERT_OK;
}

static gc_stretch seams_of(const gc_crystal *crystal) {
    return (gc_stretch){.columns.period = crystal->columns,
                        .rows.period = gc_crystal_row_period(crystal)};
}

static gridcert_status stretch_crystals(giant *self, gc_stretch seams, gc_thoroughness effort) {
    if (self->best.stored && self->count == self->ceiling) return GRIDCERT_OK;
    gridcert_board stored;
    gc_repair repair = start_stage(self, seams, &stored);
    if (effort == GC_QUICK) repair.work /= PERIOD_TRIALS;
    gc_try_crystals(&repair, &self->crystals, effort);
    self->spent += repair.spent;
    return finish_stage(self, &repair);
}

/* The crystal that puts most Xs on the rectangle, as it is. */
static gridcert_status stretch_pure_crystal(giant *self) {
    gc_starts starts;
    gc_rank_starts(&self->crystals, self->rectangle, self->budget, &self->random, &starts);
    gridcert_board stored;
    gc_repair repair = start_stage(self, seams_of(&starts.items[0]), &stored);
    gc_repair_lay(&repair, &starts.items[0], false);
    self->spent += repair.spent;
    return finish_stage(self, &repair);
}

static bool has_new_periods(const gc_crystals *crystals, int index) {
    const gc_stretch own = seams_of(&crystals->items[index]);
    for (int k = 0; k < index; k++) {
        const gc_stretch other = seams_of(&crystals->items[k]);
        if (other.columns.period == own.columns.period && other.rows.period == own.rows.period)
            return false;
    }
    return true;
}

/* Where the border clips or joins patterns, the best crystal is the one that loses least there. */
static gridcert_status try_other_crystals(giant *self) {
    for (int k = 0; k < self->crystals.count && self->spent < stage_work(); k++)
        if (has_new_periods(&self->crystals, k) && !gc_budget_poll(self->budget, NULL))
            GC_TRY(stretch_crystals(self, seams_of(&self->crystals.items[k]), GC_QUICK));
    return GRIDCERT_OK;
}

static gc_stretch strip_seams(const giant *self, int64_t period) {
    if (self->is_long) return (gc_stretch){.columns.period = period};
    return (gc_stretch){.rows.period = period};
}

static gridcert_status stretch_loop(giant *self, int64_t period, const gridcert_placement *loop) {
    gridcert_board stored;
    gc_repair repair = start_stage(self, strip_seams(self, period), &stored);
    /* A strip too short for this period has lost its seam, and takes the loop all the same. */
    for (int k = 0; k < LAYINGS && goes_on(self, &repair); k++) {
        gc_lay_loop(&repair, loop);
        if (gc_repair_settle(&repair) && goes_on(self, &repair)) gc_repair_polish(&repair);
    }
    return finish_stage(self, &repair);
}

/* Fills the loops of a strip with periods from `least` to `most`, and stretches the densest. */
static gridcert_status try_periods(giant *self, int64_t least, int64_t most) {
    if (self->count == self->ceiling) return GRIDCERT_OK;
    gc_repair loops = {.board = self->rectangle,
                       .budget = self->budget,
                       .random = {gc_random_next(&self->random)},
                       .work = gc_effort_work(GC_THOROUGH) / 2};
    gridcert_placement *densest = NULL;
    int64_t best_period = 1, best_count = -1;
    for (int64_t period = least; period <= most && !gc_repair_is_over(&loops); period++) {
        const gc_stretch seams = strip_seams(self, period);
        gridcert_placement *loop = gc_fill_loop(&loops, &seams, &self->crystals, INT64_MAX);
        if (!loop || gc_placement_count(loop) * best_period <= best_count * period) {
            free(loop);
            continue;
        }
        free(densest);
        densest = loop;
        best_count = gc_placement_count(loop);
        best_period = period;
    }
    gridcert_status status = GRIDCERT_OK;
    if (loops.status == GRIDCERT_FAILED)
        status = gc_out_of_memory(self->error);
    else if (densest)
        status = stretch_loop(self, best_period, densest);
    free(densest);
    return status;
}

/* Along a strip, the borders may gain more with another period than the crystal's. Where the strip
 * is thinner than the patterns, their own length is the likely one. */
static gridcert_status search_giant(giant *self) {
    GC_TRY(stretch_pure_crystal(self));
    if (is_clipped(self->rectangle)) GC_TRY(try_other_crystals(self));
    if (self->spent < 2 * stage_work() && !gc_budget_poll(self->budget, NULL))
        GC_TRY(stretch_crystals(self, self->best, GC_THOROUGH));
    self->is_long = self->best.columns.period != 0;
    if (self->is_long == (self->best.rows.period != 0)) return GRIDCERT_OK;
    const gridcert_board *rectangle = self->rectangle;
    const int64_t reach = self->is_long ? rectangle->rule->columns : rectangle->rule->rows;
    if ((self->is_long ? rectangle->height : rectangle->length) < reach)
        GC_TRY(try_periods(self, reach, reach));
    return try_periods(self, 1, MAX_PERIOD);
}

gridcert_status gc_propose_giant(const gridcert_board *rectangle, const gc_budget *budget,
                                 gc_stretch *stretch, gridcert_error *error) {
    assert(!rectangle->cells);
    giant self = {.rectangle = rectangle,
                  .budget = budget,
                  .random = {budget->options.seed},
                  .ceiling = gc_counting_bound(rectangle),
                  .error = error};
    *stretch = (gc_stretch){0};
    GC_TRY(gc_effort_crystals(rectangle, GC_THOROUGH, budget, &self.crystals, error));
    const gridcert_status status = search_giant(&self);
    if (status)
        free(self.best.stored);
    else
        *stretch = self.best;
    return status;
}

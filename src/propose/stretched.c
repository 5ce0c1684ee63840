#include "src/propose/stretched.h"

#include "src/propose/effort.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    MARGIN = 6,       /* Between a seam and the border, beyond what a clipped pattern can reach. */
    NARROW_SIDE = 24, /* A strip up to so wide may beat the crystal, with a period of its own. */
    MAX_PERIOD = 24,  /* That is tried for such a strip, besides the crystal's and the rule's. */
    LOOP_SHARE = 32,  /* A loop gets at most one part in so many of the work. */
    LOOP_STARTS = 2,
    LOOPS = 16 /* Tried for one board, unless its effort is deep. */
};

static bool divides(int64_t period, int64_t multiple) {
    return multiple % period == 0;
}

/* The crystals that repeat with the seams' periods; a period of 0 suits them all. */
static void list_fitting(const gc_crystals *crystals, const gc_stretch *seams,
                         gc_crystals *fitting) {
    fitting->count = 0;
    for (const gc_crystal *item = crystals->items; item < crystals->items + crystals->count; item++)
        if (divides(item->columns, seams->columns.period) &&
            divides(gc_crystal_row_period(item), seams->rows.period))
            fitting->items[fitting->count++] = *item;
}

/* A loop is one period of a stretch, joined end to end: a cylinder, or a torus for two seams. */
static gridcert_board loop_of(const gridcert_board *rectangle, const gc_stretch *seams) {
    gridcert_board loop = *rectangle;
    if (seams->columns.period) {
        loop.length = seams->columns.period;
        loop.wrap |= GRIDCERT_WRAP_LENGTH;
    }
    if (seams->rows.period) {
        loop.height = seams->rows.period;
        loop.wrap |= GRIDCERT_WRAP_HEIGHT;
    }
    return loop;
}

/* Fills a loop, as part of the search `whole`. NULL if there is no memory. */
static gridcert_placement *fill_loop(gc_repair *whole, const gridcert_board *loop,
                                     const gc_crystals *crystals, int64_t wanted) {
    gc_repair repair = {.board = loop,
                        .budget = whole->budget,
                        .random = {gc_random_next(&whole->random)},
                        .wanted = {.stored = wanted}};
    gc_repair_start(&repair, (gc_seam){0}, (gc_seam){0});
    repair.work = LOOP_STARTS * gc_repair_share(&repair);
    if (repair.work > whole->work / LOOP_SHARE) repair.work = whole->work / LOOP_SHARE;
    gc_starts starts;
    gc_rank_starts(crystals, loop, repair.budget, &repair.random, &starts);
    gc_effort_try_starts(&repair, &starts, GC_EFFORT_THOROUGH);
    whole->spent += repair.spent;
    gc_stretch best;
    if (gc_repair_finish(&repair, &best, NULL)) whole->status = GRIDCERT_FAILED;
    return best.stored;
}

/* Unrolls a loop on the trial canvas from a random place, and repairs its ends. */
static void try_loop(gc_repair *self, const gridcert_placement *loop) {
    const gc_stretch *trial = &self->trial.filling;
    const int64_t down =
        trial->rows.period ? (int64_t)gc_random_below(&self->random, (uint64_t)loop->height) : 0;
    const int64_t right =
        trial->columns.period ? (int64_t)gc_random_below(&self->random, (uint64_t)loop->length) : 0;
    char *cell = trial->stored->cells;
    for (int64_t row = 0; row < self->board->height; row++)
        for (int64_t column = 0; column < self->board->length; column++)
            *cell++ = loop->cells[(row + down) % loop->height * loop->length +
                                  (column + right) % loop->length];
    if (gc_repair_settle(self)) gc_repair_polish(self);
}

static void try_new_loops(gc_repair *self, const gc_crystals *crystals, int count) {
    const gc_stretch *seams = &self->trial.filling;
    const gridcert_board loop = loop_of(self->board, seams);
    int64_t wanted = seams->columns.period ? self->wanted.columns : self->wanted.rows;
    if (seams->columns.period && seams->rows.period) wanted = self->wanted.crossing;
    for (int k = 0; k < count && !gc_repair_is_over(self); k++) {
        gridcert_placement *filled = fill_loop(self, &loop, crystals, wanted ? wanted : INT64_MAX);
        if (filled) try_loop(self, filled);
        free(filled);
    }
}

/* Puts a seam midway along a side. */
static gridcert_status centre_seam(gc_seam *seam, int reach, int64_t side, gridcert_error *error) {
    const int64_t spare = side - (seam->period + reach - 1);
    if (seam->period && spare < 0)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a side of %" PRId64 " has no room for a seam of period %" PRId64, side,
                       seam->period);
    seam->at = seam->period ? spare / 2 : 0;
    return GRIDCERT_OK;
}

static void try_crystals(gc_repair *self, const gc_crystals *crystals, gc_effort effort) {
    gc_crystals fitting;
    gc_starts starts;
    list_fitting(crystals, &self->trial.filling, &fitting);
    if (!fitting.count) return;
    gc_rank_starts(&fitting, self->board, self->budget, &self->random, &starts);
    gc_effort_try_starts(self, &starts, effort);
}

gridcert_status gc_propose_stretch(const gridcert_board *rectangle, const gc_crystals *crystals,
                                   gc_gains wanted, gc_effort effort, const gc_budget *budget,
                                   gc_stretch *stretch, bool *found, gridcert_error *error) {
    assert(!rectangle->cells && rectangle->length * rectangle->height <= GRIDCERT_MAX_CELLS);
    stretch->stored = NULL;
    GC_TRY(centre_seam(&stretch->columns, rectangle->rule->columns, rectangle->length, error));
    GC_TRY(centre_seam(&stretch->rows, rectangle->rule->rows, rectangle->height, error));
    const uint64_t work = gc_effort_work(effort);
    const bool has_seam = stretch->columns.period || stretch->rows.period;
    gc_repair repair = {.board = rectangle,
                        .budget = budget,
                        .random = {budget->options.seed},
                        .wanted = wanted,
                        .work = has_seam ? work / 2 : work};
    gc_repair_start(&repair, stretch->columns, stretch->rows);
    try_crystals(&repair, crystals, effort);
    repair.work = work;
    if (has_seam)
        try_new_loops(&repair, crystals, effort == GC_EFFORT_DEEP ? LOOPS * LOOPS : LOOPS);
    *found = repair.is_found;
    return gc_repair_finish(&repair, stretch, error);
}

/* The least side from which whole periods reach `side`, with room for a seam and its margins; or
 * `side` itself, and then the seam is dropped. */
static int64_t stored_side(const gridcert_board *rectangle, gc_seam *seam, int reach,
                           int64_t side) {
    const bool is_clipped = rectangle->rule->has_star || rectangle->wrap != GRIDCERT_WRAP_NONE;
    const int64_t margin = MARGIN + (is_clipped ? reach - 1 : 0);
    const int64_t least = seam->period + reach - 1 + 2 * margin;
    if (side >= least + seam->period) return least + (side - least) % seam->period;
    seam->period = 0;
    return side;
}

static gridcert_board stored_board(const gridcert_board *rectangle, gc_stretch *seams) {
    gridcert_board stored = *rectangle;
    const gridcert_rule *rule = rectangle->rule;
    if (seams->columns.period)
        stored.length = stored_side(rectangle, &seams->columns, rule->columns, rectangle->length);
    if (seams->rows.period)
        stored.height = stored_side(rectangle, &seams->rows, rule->rows, rectangle->height);
    return stored;
}

/* Gives a narrow strip the period whose loop is densest, and returns that loop's filling. */
static gridcert_placement *densest_loop(gc_repair *self, const gc_crystals *crystals,
                                        gc_stretch *seams) {
    gc_seam *seam = seams->columns.period ? &seams->columns : &seams->rows;
    const gridcert_rule *rule = self->board->rule;
    const int64_t reach = seams->columns.period ? rule->columns : rule->rows;
    const int64_t of_crystal = seam->period;
    gridcert_placement *best = NULL;
    int64_t best_period = of_crystal, best_count = -1;
    for (seam->period = 1; seam->period <= GC_MAX_CRYSTAL_CELLS; seam->period++) {
        if (seam->period > MAX_PERIOD && seam->period != of_crystal && seam->period != reach)
            continue;
        const gridcert_board loop = loop_of(self->board, seams);
        gridcert_placement *filled = fill_loop(self, &loop, crystals, INT64_MAX);
        if (!filled) break;
        const int64_t count = gc_placement_count(filled);
        if (count * best_period > best_count * seam->period) {
            free(best);
            best = filled;
            best_count = count;
            best_period = seam->period;
        } else {
            free(filled);
        }
    }
    seam->period = best_period;
    return best;
}

/* Replaces `stretch`, which has one seam, by one made of the densest loop, if that is better. */
static gridcert_status try_own_period(const gridcert_board *rectangle, const gc_crystals *crystals,
                                      const gc_budget *budget, gc_stretch *stretch,
                                      gridcert_error *error) {
    const uint64_t work = gc_effort_work(GC_EFFORT_THOROUGH) / 2;
    gc_repair loops = {
        .board = rectangle, .budget = budget, .random = {budget->options.seed}, .work = work};
    gc_stretch other = *stretch;
    gridcert_placement *loop = densest_loop(&loops, crystals, &other);
    if (loops.status) {
        free(loop);
        return gc_out_of_memory(error);
    }
    const gridcert_board stored = stored_board(rectangle, &other);
    centre_seam(&other.columns, stored.rule->columns, stored.length, NULL);
    centre_seam(&other.rows, stored.rule->rows, stored.height, NULL);
    gc_repair repair = {.board = &stored,
                        .budget = budget,
                        .random = loops.random,
                        .wanted = {.stored = INT64_MAX},
                        .work = work / 2};
    gc_repair_start(&repair, other.columns, other.rows);
    for (int k = 0; k < LOOPS && !gc_repair_is_over(&repair); k++) try_loop(&repair, loop);
    free(loop);
    GC_TRY(gc_repair_finish(&repair, &other, error));
    if (gc_stretch_count(&other, rectangle->length, rectangle->height) >
        gc_stretch_count(stretch, rectangle->length, rectangle->height)) {
        free(stretch->stored);
        *stretch = other;
    } else {
        free(other.stored);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_propose_giant(const gridcert_board *rectangle, const gc_budget *budget,
                                 gc_stretch *stretch, gridcert_error *error) {
    assert(!rectangle->cells);
    *stretch = (gc_stretch){0};
    gc_crystals crystals;
    gc_starts starts;
    GC_TRY(gc_effort_crystals(rectangle, GC_EFFORT_THOROUGH, budget, &crystals, error));
    gc_repair repair = {.budget = budget,
                        .random = {budget->options.seed},
                        .wanted = {.stored = INT64_MAX},
                        .work = gc_effort_work(GC_EFFORT_THOROUGH) / 2};
    gc_rank_starts(&crystals, rectangle, budget, &repair.random, &starts);
    stretch->columns.period = starts.items[0].columns;
    stretch->rows.period = gc_crystal_row_period(&starts.items[0]);
    if (rectangle->height <= NARROW_SIDE) stretch->rows.period = 0;
    if (rectangle->length <= NARROW_SIDE) stretch->columns.period = 0;
    const gridcert_board stored = stored_board(rectangle, stretch);
    centre_seam(&stretch->columns, stored.rule->columns, stored.length, NULL);
    centre_seam(&stretch->rows, stored.rule->rows, stored.height, NULL);
    repair.board = &stored;
    gc_repair_start(&repair, stretch->columns, stretch->rows);
    gc_repair_lay(&repair, &starts.items[0]);
    try_crystals(&repair, &crystals, GC_EFFORT_THOROUGH);
    GC_TRY(gc_repair_finish(&repair, stretch, error));

    const bool is_narrow = rectangle->length <= NARROW_SIDE || rectangle->height <= NARROW_SIDE;
    if (!is_narrow || !(stretch->columns.period || stretch->rows.period)) return GRIDCERT_OK;
    const gridcert_status status = try_own_period(rectangle, &crystals, budget, stretch, error);
    if (!status) return GRIDCERT_OK;
    free(stretch->stored);
    stretch->stored = NULL;
    return status;
}

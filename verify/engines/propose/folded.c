/* The phases of the crystals race: each round searches on from the better half of the last. Local
 * search finds the sides, and the corners, which no seam repeats, are then filled exactly. */
#include "verify/engines/propose/folded.h"

#include "verify/engines/parts/case.h"
#include "verify/engines/propose/flips.h"
#include "verify/engines/repair/swaps.h"

#include <string.h>

enum { MOST_RACERS = 256, DEPTHS = 3, LEAST_CORNER_WORK = 1 << 20 };

typedef struct racer {
    bool *is_x;
    int64_t worth; /* GC_NO_BOARD while it is illegal */
    int number;
} racer;

typedef struct race {
    gc_folded_search search;
    gc_workspace space;
    gc_stretch *stretch;
    gc_system system;
    int32_t *site_of; /* by key, plus 1 */
    gc_swaps *swaps;
    gc_random random;
    racer racers[MOST_RACERS];
    int count;
} race;

/* A seam ties the places from its start up to `tied` more than its block, and all that are added.
 */
static int64_t fold(gc_seam seam, int64_t tied, int64_t added, int64_t place) {
    if (!seam.period || place < seam.at) return place;
    if (place >= seam.at + seam.period + tied + added) return place - added;
    return seam.at + (place - seam.at) % seam.period;
}

static int64_t key_count(const gc_stretch *stretch) {
    const int64_t depths = stretch->columns.at + stretch->columns.period;
    return stretch->is_triangle && stretch->columns.period
               ? depths * depths * depths
               : stretch->stored->length * stretch->stored->height;
}

/* Cells have one key if they must hold the same, on the stored board or the larger one. */
static int64_t key_of(const race *self, bool is_larger, int64_t row, int64_t column) {
    const gc_seam columns = self->stretch->columns, rows = self->stretch->rows;
    const int64_t length = self->stretch->stored->length,
                  added = is_larger ? GC_FOLDED_COLUMNS * columns.period : 0;
    if (!self->stretch->is_triangle || !columns.period)
        return fold(rows, self->search.rule->rows - 1, is_larger ? GC_FOLDED_ROWS * rows.period : 0,
                    row) *
                   length +
               fold(columns, self->search.rule->columns - 1, added, column);
    const int64_t depths[DEPTHS] = {column, row - column, length + added - 1 - row};
    int64_t key = 0;
    for (int k = 0; k < DEPTHS; k++)
        key = key * (columns.at + columns.period) + fold(columns, length, added, depths[k]);
    return key;
}

static gridcert_status lay_folded(race *self) {
    const gc_stretch *stretch = self->stretch;
    gridcert_board larger = {stretch->stored->length + GC_FOLDED_COLUMNS * stretch->columns.period,
                             stretch->stored->height + GC_FOLDED_ROWS * stretch->rows.period,
                             .rule = self->search.rule};
    if (stretch->is_triangle) {
        const int64_t side = larger.height = larger.length;
        GC_TAKE(&self->space, larger.cells, gc_area(&larger));
        for (int64_t k = 0; k < gc_area(&larger); k++)
            larger.cells[k] = k % side > k / side ? GC_HOLE : GC_FREE;
    }
    gc_system laid;
    int64_t required = 0;
    int32_t *fates = NULL, count = 0;
    GC_TRY(gc_system_lay(&self->space, &larger, NULL, &laid, &required));
    GC_TAKE(&self->space, self->site_of, key_count(stretch));
    GC_TAKE(&self->space, fates, laid.site_count);
    for (int32_t site = 0; site < laid.site_count; site++) {
        int32_t *own =
            &self->site_of[key_of(self, true, laid.sites[site].row, laid.sites[site].column)];
        if (!*own) *own = ++count;
        fates[site] = *own - 1;
    }
    return gc_system_derive(&self->space, &laid, fates, count, &self->system);
}

static bool has_periods(const gc_stretch *stretch, const gc_crystal *crystal) {
    const gc_seam rows = stretch->is_triangle ? stretch->columns : stretch->rows;
    return stretch->columns.period % crystal->columns == 0 &&
           rows.period % gc_crystal_row_period(crystal) == 0;
}

static gridcert_status enter(race *self, const gc_crystal *crystal) {
    const gc_system *system = &self->system;
    racer *own = &self->racers[self->count];
    *own = (racer){.worth = GC_NO_BOARD, .number = self->count++};
    GC_TAKE(&self->space, own->is_x, system->site_count);
    for (int32_t k = 0; k < system->site_count; k++)
        own->is_x[k] = gc_crystal_at(crystal, system->sites[k].row, system->sites[k].column);
    return GRIDCERT_OK;
}

static gridcert_status line_up(race *self) {
    const gc_crystals *crystals = self->search.crystals;
    for (int k = 0; k < crystals->count; k++) {
        gc_crystal crystal = crystals->items[k];
        if (!has_periods(self->stretch, &crystal)) continue;
        uint64_t phases[GC_MAX_CRYSTAL_CELLS];
        gc_crystal_phases(&crystal, phases);
        for (int phase = 0; phase < gc_crystal_size(&crystal) && self->count < MOST_RACERS;
             phase++) {
            crystal.xs = phases[phase];
            GC_TRY(enter(self, &crystal));
        }
    }
    return self->count ? GRIDCERT_OK : enter(self, &(gc_crystal){.rows = 1, .columns = 1});
}

static gridcert_status flip(race *self, gc_workspace *space, racer *own, uint64_t work) {
    const size_t size = (size_t)self->system.site_count * sizeof *own->is_x;
    gc_flips flips = {
        space, &self->system, {gc_random_below(&self->random, UINT64_MAX)}, .is_x = own->is_x};
    GC_TRY(gc_flips_start(&flips));
    if (!flips.broken_count) memcpy(flips.best, own->is_x, size);
    if (!flips.broken_count) flips.best_count = flips.count;
    GC_TRY(gc_flips_run(&flips, self->search.enough, work));
    own->worth = flips.best_count;
    if (own->worth != GC_NO_BOARD) memcpy(own->is_x, flips.best, size);
    return GRIDCERT_OK;
}

static gridcert_status search_on(race *self, racer *own, uint64_t work) {
    const gc_budget budget = gc_workspace_budget(&self->space);
    if (self->swaps) {
        gc_swaps_search(self->swaps, own->is_x, work, &budget, &self->random);
        own->worth = gc_system_worth(&self->system, own->is_x);
        return gc_budget_poll(&budget, self->space.error);
    }
    gc_workspace space;
    gc_workspace_open(&space, &budget, self->space.error);
    const gridcert_status status = flip(self, &space, own, work);
    gc_workspace_close(&space);
    return status;
}

static gridcert_status solve_corners(race *self, gc_parts_solver *solver, racer *own,
                                     uint64_t work) {
    const gc_system *system = &self->system;
    int32_t *fates = NULL, count = 0;
    bool *first = NULL;
    GC_TAKE(&solver->space, fates, system->site_count);
    GC_TAKE(&solver->space, first, system->site_count);
    for (int32_t site = 0; site < system->site_count; site++) {
        fates[site] = own->is_x[site] ? GC_FATE_X : GC_FATE_EMPTY;
        if (system->sites[site].worth == 1) first[fates[site] = count++] = own->is_x[site];
    }
    if (count == system->site_count) return GRIDCERT_OK;
    GC_TRY(gc_system_derive(&solver->space, system, fates, count, &solver->system));
    GC_TRY(gc_solver_plant(solver, first));
    GC_TRY(gc_case_improve(solver, solver->root, GC_NO_BOARD, work));
    if (solver->root->bounds.lower == GC_NO_BOARD) return GRIDCERT_OK;
    for (int32_t site = 0; site < system->site_count; site++)
        if (fates[site] >= 0) own->is_x[site] = solver->root->bounds.is_x[fates[site]];
    own->worth = gc_system_worth(system, own->is_x);
    return GRIDCERT_OK;
}

static gridcert_status improve(race *self, racer *own, uint64_t work) {
    GC_TRY(search_on(self, own, work / 2));
    if (own->worth >= self->search.enough || work < LEAST_CORNER_WORK) return GRIDCERT_OK;
    const gc_budget budget = gc_workspace_budget(&self->space);
    gc_parts_solver solver;
    gc_solver_start(&solver, &budget, false, self->space.error);
    const gridcert_status status = solve_corners(self, &solver, own, work / 2);
    gc_solver_close(&solver);
    return status;
}

static int best_first(const void *first, const void *second) {
    const racer *a = first, *b = second;
    return a->worth != b->worth ? (a->worth < b->worth) - (a->worth > b->worth)
                                : a->number - b->number;
}

/* Leaves the winner first. */
static gridcert_status run_rounds(race *self) {
    uint64_t rounds = 1;
    while (1 << (rounds - 1) < self->count) rounds++;
    for (int count = self->count, round = 0; (uint64_t)round < rounds; round++) {
        bool is_enough = false;
        for (int k = 0; k < count && !is_enough; k++) {
            GC_TRY(improve(self, &self->racers[k], self->search.work / rounds / (uint64_t)count));
            is_enough = self->racers[k].worth >= self->search.enough;
        }
        qsort(self->racers, (size_t)count, sizeof *self->racers, best_first);
        if (is_enough) break;
        count = (count + 1) / 2;
    }
    return GRIDCERT_OK;
}

static gridcert_status run_race(race *self, bool *is_legal) {
    GC_TRY(lay_folded(self));
    if (self->system.is_broken) return GRIDCERT_OK;
    if (!self->system.weights) {
        self->swaps = gc_swaps_new();
        if (!self->swaps || !gc_swaps_load(self->swaps, &self->system))
            return gc_out_of_memory(self->space.error);
    }
    GC_TRY(line_up(self));
    GC_TRY(run_rounds(self));
    *is_legal = self->racers->worth != GC_NO_BOARD;
    gridcert_placement *board = self->stretch->stored;
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++) {
            char *cell = &board->cells[row * board->length + column];
            if (self->stretch->is_triangle && column > row)
                *cell = GC_HOLE;
            else
                *cell = self->racers->is_x[self->site_of[key_of(self, false, row, column)] - 1]
                            ? GC_X
                            : GC_FREE;
        }
    return GRIDCERT_OK;
}

gridcert_status gc_propose_folded(gc_folded_search search, const gc_budget *budget,
                                  gc_stretch *stretch, bool *is_legal, gridcert_error *error) {
    race self = {search, .stretch = stretch, .random = {search.seed}};
    *is_legal = false;
    gc_workspace_open(&self.space, budget, error);
    const gridcert_status status = run_race(&self, is_legal);
    gc_swaps_free(self.swaps);
    gc_workspace_close(&self.space);
    return status;
}

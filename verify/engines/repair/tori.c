/* Finds crystals by solving every twisted torus in order of size. The empty cells of a torus must
 * hit every forbidden set, which is a word of bits there; branch and bound lists the ways. Under
 * a general rule, the cells are tried in order against its constraints. */
#include "verify/engines/repair/crystal.h"

#include "models/base/error.h"
#include "models/puzzle/sets.h"
#include "models/system/lay.h"

#include <stdlib.h>

enum {
    STEPS_PER_SET = 3, /* To look at a set in the search. */
    STEPS_PER_CONSTRAINT = 20,
    STEPS_PER_CELL = 10, /* To fold a cell of the plane onto a torus. */
    TIE_GROWTH = 2,
    POLL_STEPS = 1 << 22,
    FIELD_SIDE = 2 * GRIDCERT_MAX_PATTERN_SIDE /* A pattern anchored in its middle lies inside. */
};

/* A forbidden set of the open plane. */
typedef struct {
    int size;
    uint8_t rows[GRIDCERT_MAX_PATTERN_MARKS], columns[GRIDCERT_MAX_PATTERN_MARKS];
} plane_set;

typedef struct {
    const gridcert_rule *rule;
    const gc_budget *budget;
    uint64_t work, spent, polled;
    plane_set *plane_sets; /* One for each pattern. */
    gc_crystal torus;      /* The one being solved. */
    uint64_t *sets;        /* Its forbidden sets. */
    int most_blanks;       /* That a crystal on it may have, to be worth listing. */
    gc_crystals *found;
    gridcert_status status;
    gridcert_error *error;
} tori;

static bool is_over(tori *self) {
    if (self->spent - self->polled >= POLL_STEPS) {
        self->polled = self->spent;
        if (gc_budget_poll(self->budget, NULL)) self->work = 0;
    }
    return self->spent >= self->work;
}

/* Crystals are turned as on squares, and a general rule may be for hexagons. */
static bool may_turn(const tori *self, unsigned turn) {
    return !turn ||
           (self->rule->lattice == GRIDCERT_LATTICE_SQUARE && gc_rule_keeps(self->rule, turn));
}

static void list_plane_sets(tori *self) {
    const gridcert_board field = {.length = FIELD_SIDE, .height = FIELD_SIDE, .rule = self->rule};
    for (size_t k = 0; k < self->rule->pattern_count; k++) {
        gc_set set;
        gc_set_at(&field, &self->rule->patterns[k], FIELD_SIDE / 2, FIELD_SIDE / 2, &set);
        self->plane_sets[k].size = set.size;
        for (int n = 0; n < set.size; n++) {
            self->plane_sets[k].rows[n] = (uint8_t)(set.cells[n] / FIELD_SIDE);
            self->plane_sets[k].columns[n] = (uint8_t)(set.cells[n] % FIELD_SIDE);
        }
    }
}

/* A full list takes only a denser crystal, and any other also one as dense. */
static void set_most_blanks(tori *self) {
    const gc_crystal *best = &self->found->items[0];
    const int size = gc_crystal_size(best), blanks = size - gc_crystal_xs(best);
    const bool is_full = self->found->count == GC_MAX_CRYSTALS;
    self->most_blanks = (gc_crystal_size(&self->torus) * blanks - is_full) / size;
}

/* Moves a crystal to its least phase. False if it repeats on a smaller torus. */
static bool normalise(gc_crystal *crystal) {
    uint64_t phases[GC_MAX_CRYSTAL_CELLS];
    gc_crystal_phases(crystal, phases);
    for (int phase = 1; phase < gc_crystal_size(crystal); phase++) {
        if (phases[phase] == phases[0]) return false;
        if (phases[phase] < crystal->xs) crystal->xs = phases[phase];
    }
    return true;
}

static bool is_listed(const gc_crystals *list, const gc_crystal *crystal) {
    for (const gc_crystal *other = list->items; other < list->items + list->count; other++)
        if (other->rows == crystal->rows && other->columns == crystal->columns &&
            other->shift == crystal->shift && other->xs == crystal->xs)
            return true;
    return false;
}

static void list_crystal(tori *self, uint64_t blanks) {
    gc_crystals *list = self->found;
    gc_crystal crystal = self->torus;
    const int size = gc_crystal_size(&crystal);
    crystal.xs = ~blanks & UINT64_MAX >> (GC_MAX_CRYSTAL_CELLS - size);
    self->spent += (uint64_t)size * STEPS_PER_SET;
    if (!normalise(&crystal) || is_listed(list, &crystal)) return;
    const gc_crystal *best = &list->items[0];
    if (gc_crystal_xs(&crystal) * gc_crystal_size(best) > gc_crystal_xs(best) * size)
        list->count = 0;
    for (unsigned turn = 0; turn < GC_TURNS && list->count < GC_MAX_CRYSTALS; turn++) {
        if (!may_turn(self, turn)) continue;
        gc_crystal turned = gc_crystal_turn(&crystal, turn);
        normalise(&turned);
        if (!is_listed(list, &turned)) list->items[list->count++] = turned;
    }
    set_most_blanks(self);
}

/* Lists the crystals that have these blanks, and none in `kept`. Of the sets, only the first
 * `count` may still be full. It reorders those. */
static void branch(tori *self, size_t count, uint64_t blanks, uint64_t kept) {
    uint64_t *sets = self->sets, tightest = UINT64_MAX, packed = 0;
    int needed = __builtin_popcountll(blanks), fewest = GC_MAX_CRYSTAL_CELLS + 1;
    size_t full = 0;
    self->spent += count * STEPS_PER_SET;
    for (size_t k = 0; k < count; k++) {
        const uint64_t set = sets[k], open = set & ~kept;
        if (set & blanks) continue;
        sets[k] = sets[full];
        sets[full++] = set;
        /* Full sets that share no open cell need a blank each. */
        if (!(open & packed)) {
            packed |= open;
            needed++;
        }
        if (__builtin_popcountll(open) < fewest) {
            fewest = __builtin_popcountll(open);
            tightest = open;
        }
    }
    if (needed > self->most_blanks) return;
    if (!full) {
        list_crystal(self, blanks);
        return;
    }
    for (uint64_t rest = tightest; rest && !is_over(self); rest &= rest - 1) {
        const uint64_t cell = rest & -rest;
        branch(self, full, blanks | cell, kept);
        kept |= cell;
    }
}

/* Whether no turn that the rule keeps makes this torus into one that comes sooner. */
static bool is_first_of_its_turns(const tori *self) {
    for (unsigned turn = 1; turn < GC_TURNS; turn++) {
        if (!may_turn(self, turn)) continue;
        const gc_crystal turned = gc_crystal_turn(&self->torus, turn);
        if (turned.rows < self->torus.rows) return false;
        if (turned.rows == self->torus.rows && turned.shift < self->torus.shift) return false;
    }
    return true;
}

/* Lists the crystals that have `is_x`, and these blanks, before `site`. */
static void fill_from(tori *self, const gc_system *system, bool *is_x, int site, uint64_t blanks) {
    if (__builtin_popcountll(blanks) > self->most_blanks || is_over(self)) return;
    self->spent += (uint64_t)system->constraint_count + STEPS_PER_CONSTRAINT;
    for (int32_t n = 0; n < system->constraint_count; n++)
        if (gc_members(system, n)[gc_member_count(system, n) - 1] == site - 1 &&
            gc_is_barred(gc_barred(system, n), gc_sum(system, n, is_x)))
            return;
    if (site == system->site_count) {
        list_crystal(self, blanks);
        return;
    }
    is_x[site] = true;
    fill_from(self, system, is_x, site + 1, blanks);
    is_x[site] = false;
    fill_from(self, system, is_x, site + 1, blanks | UINT64_C(1) << site);
}

/* Folds a panel that has each copy of each constraint. */
static gridcert_status fill_torus(tori *self, gc_workspace *space) {
    const gridcert_rule *rule = self->rule;
    const gridcert_board panel = {self->torus.columns + 2 * rule->columns,
                                  self->torus.rows + 2 * rule->rows, rule,
                                  .open_sides = GC_ALL_SIDES};
    gc_system laid, folded;
    int64_t required = 0;
    int32_t *fates = NULL;
    GC_TRY(gc_system_lay(space, &panel, NULL, &laid, &required));
    GC_TAKE(space, fates, laid.site_count);
    for (int32_t site = 0; site < laid.site_count; site++)
        fates[site] = gc_crystal_place(&self->torus, laid.sites[site].row, laid.sites[site].column);
    GC_TRY(gc_system_derive(space, &laid, fates, gc_crystal_size(&self->torus), &folded));
    self->spent += space->work;
    if (!folded.is_broken) fill_from(self, &folded, (bool[GC_MAX_CRYSTAL_CELLS]){false}, 0, 0);
    return GRIDCERT_OK;
}

static void hit_sets(tori *self) {
    const int size = gc_crystal_size(&self->torus);
    size_t count = 0;
    for (size_t k = 0; k < self->rule->pattern_count; k++) {
        const plane_set *set = &self->plane_sets[k];
        gc_crystal folded = self->torus;
        for (int n = 0; n < set->size; n++)
            folded.xs |= UINT64_C(1) << gc_crystal_place(&folded, set->rows[n], set->columns[n]);
        self->spent += (uint64_t)set->size * STEPS_PER_CELL;
        /* A blank hits only as many of a set's phases as the set has cells. */
        if (self->most_blanks * gc_crystal_xs(&folded) < size) return;
        gc_crystal_phases(&folded, self->sets + count);
        count += (size_t)size;
    }
    /* Every crystal has a blank, so one of its phases has a blank at bit 0. */
    branch(self, count, 1, 0);
}

static void solve_torus(tori *self) {
    set_most_blanks(self);
    self->spent += (uint64_t)gc_crystal_size(&self->torus) * STEPS_PER_CELL;
    if (!is_first_of_its_turns(self)) return;
    if (!self->rule->is_general) {
        hit_sets(self);
        return;
    }
    gc_workspace space;
    gc_workspace_open(&space, self->budget, self->error);
    if (fill_torus(self, &space) == GRIDCERT_FAILED) self->status = GRIDCERT_FAILED;
    gc_workspace_close(&space);
}

/* Nothing is denser than a crystal that hits some set just once in each of its phases. Its equals
 * on much larger tori add little. */
static bool is_worth_solving(const tori *self, int size) {
    const gc_crystal *best = &self->found->items[0];
    const int blanks = gc_crystal_size(best) - gc_crystal_xs(best);
    if (size <= TIE_GROWTH * gc_crystal_size(best) || self->rule->is_general) return true;
    for (size_t k = 0; k < self->rule->pattern_count; k++)
        if (blanks * self->plane_sets[k].size == gc_crystal_size(best)) return false;
    return true;
}

static void solve_tori(tori *self) {
    if (!self->rule->is_general) list_plane_sets(self);
    for (int size = self->rule->is_general ? 1 : 2;
         size <= GC_MAX_CRYSTAL_CELLS && is_worth_solving(self, size); size++)
        for (int rows = 1; rows <= size; rows++)
            for (int shift = 0; size % rows == 0 && shift < size / rows; shift++) {
                if (is_over(self)) return;
                self->torus = (gc_crystal){.rows = rows, .columns = size / rows, .shift = shift};
                solve_torus(self);
            }
}

gridcert_status gc_find_crystals(const gridcert_rule *rule, uint64_t work, const gc_budget *budget,
                                 gc_crystals *crystals, gridcert_error *error) {
    crystals->count = 1;
    crystals->items[0] = (gc_crystal){.rows = 1, .columns = 1};
    tori self = {.rule = rule, .budget = budget, .work = work, .found = crystals, .error = error};
    self.plane_sets = calloc(rule->pattern_count + 1, sizeof *self.plane_sets);
    self.sets = malloc((rule->pattern_count + 1) * GC_MAX_CRYSTAL_CELLS * sizeof *self.sets);
    const bool has_memory = self.plane_sets && self.sets;
    if (has_memory) solve_tori(&self);
    free(self.plane_sets);
    free(self.sets);
    return has_memory ? self.status : gc_out_of_memory(error);
}

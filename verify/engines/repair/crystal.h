/* Crystals: periodic fillings of the whole plane that are legal. */
#ifndef GC_CRYSTAL_H
#define GC_CRYSTAL_H

#include "models/base/budget.h"
#include "models/puzzle/board.h"

enum { GC_MAX_CRYSTAL_CELLS = 64, GC_MAX_CRYSTALS = 64 };

/** A filling of a twisted torus. It repeats `columns` to the right, and also `rows` down and
 *  `shift` to the right. Its phases are its `rows * columns` translations. */
typedef struct gc_crystal {
    int rows, columns, shift;
    uint64_t xs; /**< Bit `row * columns + column` is set for an X. */
} gc_crystal;

/** All equally dense, the smallest first. No two are phases of each other. */
typedef struct gc_crystals {
    int count;
    gc_crystal items[GC_MAX_CRYSTALS];
} gc_crystals;

/** Solves twisted tori, the small ones first, for `work` steps of about a nanosecond or until the
 *  budget runs out. Lists the densest crystals, in every turn that the rule keeps: at least one,
 * which is blank if it finds none. The rule has no slider and no depth. */
gridcert_status gc_find_crystals(const gridcert_rule *rule, uint64_t work, const gc_budget *budget,
                                 gc_crystals *crystals, gridcert_error *error);

static inline int gc_crystal_size(const gc_crystal *crystal) {
    return crystal->rows * crystal->columns;
}

/** The Xs among its gc_crystal_size cells. */
static inline int gc_crystal_xs(const gc_crystal *crystal) {
    return __builtin_popcountll(crystal->xs);
}

/** The number of rows after which it repeats straight down. */
int gc_crystal_row_period(const gc_crystal *crystal);

/** The bit of `xs` that any cell of the plane falls on. */
int gc_crystal_place(const gc_crystal *crystal, int64_t row, int64_t column);

static inline bool gc_crystal_at(const gc_crystal *crystal, int64_t row, int64_t column) {
    return crystal->xs >> gc_crystal_place(crystal, row, column) & 1;
}

/** Sets `xs[phase]` for each of its gc_crystal_size phases: the crystal moved so that its bit 0
 *  lands on bit `phase`. */
void gc_crystal_phases(const gc_crystal *crystal, uint64_t xs[GC_MAX_CRYSTAL_CELLS]);

/** The crystal after a turn, as rule.h numbers them. */
gc_crystal gc_crystal_turn(const gc_crystal *crystal, unsigned turn);

/** Sets `counts[phase]` to the Xs that each phase puts on the cells of a board. The time is linear
 *  in the cells of a shape, and constant for a rectangle. */
void gc_crystal_counts(const gc_crystal *crystal, const gridcert_board *board,
                       int64_t counts[GC_MAX_CRYSTAL_CELLS]);

/** Writes the crystal to the free cells of `board` in `placement`. That is a legal placement on a
 *  plane board with no required X, if the rule has no `*`. */
void gc_crystal_lay(const gc_crystal *crystal, const gridcert_board *board,
                    gridcert_placement *placement);

#endif

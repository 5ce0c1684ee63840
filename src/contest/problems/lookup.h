/* The table that a packaged Max-X solution carries, since it has to stand alone. No value of it is
 * typed: all are read off the answers. */
#ifndef GC_LOOKUP_H
#define GC_LOOKUP_H

#include "models/puzzle/statement.h"
#include "src/contest/problems/periods.h"

typedef struct gc_lookup_half {
    struct maxx_half half; /**< It points to the rest. */
    gc_periods growth_periods, drawing_periods;
    GC_ARRAY(struct maxx_growth) growths;
    GC_ARRAY(struct maxx_drawing) drawings; /**< It owns their cells. */
} gc_lookup_half;

/** All zeros is empty. It points into itself, so it must not be copied. */
typedef struct gc_lookup {
    struct maxx_table table;
    struct maxx_puzzle puzzle;
    GC_ARRAY(struct maxx_mark) marks;
    GC_ARRAY(struct maxx_statement) statements; /**< It owns their texts. */
    gc_lookup_half halves[2];                   /**< Lying, and standing if that differs. */
} gc_lookup;

/** Describes the puzzle. `goal` says what a solution prints, and has the optimal boards of the
 * rule's. The programs are not told what is legal under several pieces or tiles. */
gridcert_status gc_lookup_describe(gc_lookup *lookup, const gc_answers *answers, gc_goal goal,
                                   gridcert_error *error);

/** Makes a table of values for the sides from `least_side` to `max_side`. Without a theorem those
 *  boards must have been reached, and `max_side` be less than GC_MOST_WIDE. */
gridcert_status gc_lookup_fill(gc_lookup *lookup, gc_answers *answers, int64_t least_side,
                               int64_t max_side, gridcert_error *error);

/** Adds an optimal board for each of those sizes that has one, and sets the puzzle to want one. */
gridcert_status gc_lookup_draw(gc_lookup *lookup, gc_answers *answers, gridcert_error *error);

void gc_lookup_release(gc_lookup *lookup);

#endif

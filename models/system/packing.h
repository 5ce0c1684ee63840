/* Upper bounds that need no search. They hold for any rule and wrap. */
#ifndef GC_BOUNDS_H
#define GC_BOUNDS_H

#include "models/base/budget.h"
#include "models/puzzle/board.h"

/** Forbidden sets of one pattern that share no cell, so that each holds a blank of its own. This is
 *  the checker's rule `trivial`. */
typedef struct gc_packing {
    int64_t bound;  /**< The cells, less those sets. */
    size_t pattern; /**< Its place in the rule, from 0. */
    /** A set in each box of the pattern's size. If not, each set is taken, in the order of gc_sets,
     *  that meets none taken before. */
    bool by_boxes;
} gc_packing;

/** The first best packing: by boxes on a rectangle, in a time that does not depend on its size, and
 *  greedy on a shape. A large shape tries only the first patterns, so that the work stays near
 *  that of one pass over the largest; it takes a byte a cell. If time runs out, `packing` has
 *  the sets taken so far. */
gridcert_status gc_pack_sets(const gridcert_board *board, const gc_budget *budget,
                             gc_packing *packing, gridcert_error *error);

/** The best of the bounds that need no search, with or without a certificate. */
int64_t gc_counting_bound(const gridcert_board *board);

#endif

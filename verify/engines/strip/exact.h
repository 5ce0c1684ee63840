/* The exact maximum of a strip at every extent, and its optimal boards, for any rule. */
#ifndef GC_THEOREM_EXACT_H
#define GC_THEOREM_EXACT_H

#include "models/puzzle/board.h"
#include "verify/engines/strip/automaton.h"

enum {
    GC_MAX_STRIP_START = 500, /**< For each of `settled` and `period`, as in the checker. */
    GC_UNEVEN_GAIN = -1 /**< States differ in it, and so may extents. Only under a general rule. */
};

/** The maxima of the boards of one height, or of one length if `is_tall`. Their other side is their
 *  extent. From the extent `settled` on, each `period` adds `gain` Xs, and GC_NO_BOARD stays.
 *  Work folders hold its bytes. */
typedef struct gc_strip_values {
    int width;
    bool is_tall;
    int settled, period;
    int64_t gain;
    /** By extent, below `settled + period`; and for a period more under GC_UNEVEN_GAIN. */
    int32_t values[2 * GC_MAX_STRIP_START];
} gc_strip_values;

/** What a period adds to an extent from `settled` on; for one with no board, the least of those. */
int64_t gc_strip_gain(const gc_strip_values *strip, int64_t extent);

int64_t gc_strip_value(const gc_strip_values *strip, int64_t extent);

typedef struct gc_exact gc_exact;

/** Solves a strip, unless its automaton's size passes `most_size`, or it has not repeated within
 *  GC_MAX_STRIP_START ranks. `*exact` is NULL on failure. */
gridcert_status gc_exact_solve(gc_strip_boards boards, uint64_t most_size, const gc_budget *budget,
                               gc_exact **exact, gridcert_error *error);

/** Takes NULL. */
void gc_exact_free(gc_exact *exact);

const gc_strip_values *gc_exact_values(const gc_exact *exact);

/** The size of its automaton. */
uint64_t gc_exact_size(const gc_exact *exact);

/** An optimal board of an extent that has one. The caller frees it. */
gridcert_status gc_exact_board(gc_exact *exact, int64_t extent, const gc_budget *budget,
                               gridcert_placement **board, gridcert_error *error);

/** The multiple of the values' period with which the middles of those boards repeat, at `extent`
 *  and all that differ from it by that period, which must have boards. GRIDCERT_UNDECIDED if it is
 * more than `most`. */
gridcert_status gc_exact_cycle(gc_exact *exact, int64_t extent, int most, const gc_budget *budget,
                               int *cycle, gridcert_error *error);

#endif

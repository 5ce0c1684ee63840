/* The exact maximum of a strip at every extent, and its optimal boards, for any rule. */
#ifndef GC_THEOREM_EXACT_H
#define GC_THEOREM_EXACT_H

#include "models/puzzle/board.h"
#include "verify/engines/strip/automaton.h"

enum {
    GC_MAX_STRIP_START = 500 /**< For each of `settled` and `period`, as in the checker. */
};

/** The maxima of the boards of one height, or of one length if `is_tall`. Their other side is their
 *  extent. From the extent `settled` on, each `period` adds `gain` Xs. */
typedef struct gc_strip_values {
    int width;
    bool is_tall;
    int settled, period;
    int64_t gain;
    int32_t values[2 * GC_MAX_STRIP_START]; /**< By extent, below `settled + period`. */
} gc_strip_values;

static inline int64_t gc_strip_value(const gc_strip_values *strip, int64_t extent) {
    const int64_t periods = extent < strip->settled ? 0 : (extent - strip->settled) / strip->period;
    return strip->values[extent - periods * strip->period] + periods * strip->gain;
}

typedef struct gc_exact gc_exact;

/** Solves a strip, unless its automaton's size passes `most_size`, or it has not repeated within
 *  GC_MAX_STRIP_START ranks. GRIDCERT_BAD_INPUT if no long board is legal. `*exact` is NULL on
 *  failure. */
gridcert_status gc_exact_solve(const gridcert_rule *rule, int width, bool is_tall,
                               uint64_t most_size, const gc_budget *budget, gc_exact **exact,
                               gridcert_error *error);

/** Takes NULL. */
void gc_exact_free(gc_exact *exact);

const gc_strip_values *gc_exact_values(const gc_exact *exact);

/** The size of its automaton. */
uint64_t gc_exact_size(const gc_exact *exact);

/** An optimal board of an extent that has one. The caller frees it. */
gridcert_status gc_exact_board(gc_exact *exact, int64_t extent, const gc_budget *budget,
                               gridcert_placement **board, gridcert_error *error);

/** The multiple of the values' period with which the middles of those boards repeat, at `extent`
 *  and all that differ from it by that period. GRIDCERT_UNDECIDED if it is more than `most`. */
gridcert_status gc_exact_cycle(gc_exact *exact, int64_t extent, int most, const gc_budget *budget,
                               int *cycle, gridcert_error *error);

#endif

/* The dense part of the ring's proof: which states a ring can pass through, whatever its sides. */
#ifndef GC_THEOREM_POTENTIAL_H
#define GC_THEOREM_POTENTIAL_H

#include "src/theorem/run3/corner.h"

enum {
    /** The least side that the ring takes. Its four steps damp what a corner gains, which keeps
     *  the potential sharp. */
    GC_RING_LEAST = 22,
    /** A side of n cells takes n - GC_RING_SHORTFALL steps from one corner to the next. */
    GC_RING_SHORTFALL = 2 * GC_RING_DEPTH - 2
};

typedef struct gc_potential {
    /** By entry: minus the best score with which a long walk arrives there. Any values are sound.
     */
    int16_t value[GC_RING_STATES];
    /** By state on a side: the best score through three more corners, plus `value` at the end. */
    int16_t togo[GC_RING_STATES];
    /** By entry: the same through four corners. No ring through it scores over lap - value. */
    int16_t lap[GC_RING_STATES];
    int16_t scratch[GC_RING_STATES];
} gc_potential;

gridcert_status gc_potential_find(gc_potential *potential, const gc_corner *corner,
                                  const gc_budget *budget, gridcert_error *error);

#endif

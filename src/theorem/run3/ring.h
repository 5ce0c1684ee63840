/* The sparse part of the ring's proof: its best closed walk for every pair of sides. */
#ifndef GC_THEOREM_RING_H
#define GC_THEOREM_RING_H

#include "models/base/array.h"
#include "models/base/buffer.h"
#include "src/theorem/run3/potential.h"

enum { GC_RING_PERIOD = 8, GC_RING_SIDES = 96 };

/** A corner and the side after it. */
typedef struct gc_leg {
    int from, to; /**< Places in the list of entries. */
    int score;
} gc_leg;

typedef GC_ARRAY(gc_leg) gc_legs; /**< Ordered by `from`. */

typedef struct gc_ring {
    gc_corner corner;
    gc_potential potential;
    int threshold; /**< Rings that score less are pruned. */
    int entry_count, entries[GC_RING_STATES];
    gc_legs legs[GC_RING_SIDES]; /**< By side. */
    int from;                    /**< From this side on, the legs repeat with GC_RING_PERIOD. */
} gc_ring;

/** The caller frees `*ring` whatever the status. */
gridcert_status gc_ring_new(const gc_ring_weights *weights, int threshold, const gc_budget *budget,
                            gc_ring **ring, gridcert_error *error);

/** Takes NULL. */
void gc_ring_free(gc_ring *ring);

/** The best score of a ring with these sides, from GC_RING_LEAST to below GC_RING_SIDES; or
 *  threshold - 1 if that is more. */
gridcert_status gc_ring_bound(const gc_ring *ring, int length, int height, int *bound,
                              gridcert_error *error);

/** Appends the threshold, the entries and the potential as a certificate states them. */
void gc_ring_write(const gc_ring *ring, gc_buffer *text);

#endif

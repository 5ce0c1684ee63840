/* The two operators of the ring, on vectors indexed by a pair of consecutive ranks.
 *
 * A line is the GC_RING_DEPTH cells nearest a border, bit 0 outermost. It scores each cell's weight
 * for an X, and minus that for an empty cell. A vector says what is still to be had from a state.
 * A corner is entered with its own two innermost ranks laid, and left with the two innermost of the
 * new direction. */
#ifndef GC_THEOREM_CORNER_H
#define GC_THEOREM_CORNER_H

#include "models/base/budget.h"
#include "verify/engines/run3/transfer.h"

enum {
    GC_RING_DEPTH = 10,
    GC_RING_LINES = 504, /**< Of that depth, without a run. */
    GC_RING_STATES = GC_RING_LINES * GC_RING_LINES
};

typedef struct gc_ring_weights {
    int side[GC_RING_DEPTH];
    int corner[GC_RING_DEPTH][GC_RING_DEPTH];
} gc_ring_weights;

typedef struct gc_corner {
    gc_ranks ranks;
    int16_t side_gain[GC_RING_LINES];
    int16_t gain[GC_RING_DEPTH][GC_RING_LINES]; /**< By the line's distance from the wall. */
    size_t first[5]; /**< Where the ranks with each value of the two deepest bits begin. */
} gc_corner;

/** False if there is no memory. The caller frees `corner->ranks` either way. */
bool gc_corner_init(gc_corner *corner, const gc_ring_weights *weights);

/** What a state's two ranks score along a side. */
int gc_state_gain(const gc_corner *corner, size_t state);

/** out(entry) = the most of the corner's score + in(exit). The entry's ranks were scored along the
 *  side, so that score is taken off again. */
gridcert_status gc_corner_apply(const gc_corner *corner, const int16_t *in, int16_t *out,
                                const gc_budget *budget, gridcert_error *error);

/** out(exit) = the corner's best score from one entry, or about GC_FLOOR. */
void gc_corner_row(const gc_corner *corner, size_t entry, int16_t *out);

#endif

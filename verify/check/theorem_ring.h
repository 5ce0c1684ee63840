/* The ring: the cells of a large board that are within some depth of its border. */
#ifndef CHECK_THEOREM_RING_H
#define CHECK_THEOREM_RING_H

#include "theorem.h"

/** A ring is a leg for each side of the board: a corner, and then ranks up to the next corner. */
typedef struct check_ring_shape {
    int64_t depth, legs;
    check_bend corner;
    const int64_t *weights; /**< By place: those of a rank, and then those of the corner. */
    int64_t rank_weight, corner_weight; /**< Their sums. */
} check_ring_shape;

/** Reads the rest of a ring, and bounds its cases. A board's Xs, times the window's weight, must be
 * at most the weight of those in its ring, plus the window's most for each copy that is laid. */
void check_walk_ring(checker *self, check_draft *draft, const check_ring_shape *shape);

#endif

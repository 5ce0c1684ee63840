/* The ring, which bounds the wide boards of run 3. */
#ifndef CHECK_CLASSIC_RING_H
#define CHECK_CLASSIC_RING_H

#include "dp.h"

enum {
    CHECK_TABLE_SIZE = 128, /* sides that have a board of their own are below this */
    CHECK_RING_PERIOD = 8,
    CHECK_RING_DEPTH = 10,
    CHECK_RING_LINES = 504, /* of that depth, without a run */
    CHECK_RING_STATES = CHECK_RING_LINES * CHECK_RING_LINES
};

/** By shorter side, then longer side. */
typedef int64_t check_maxima[CHECK_TABLE_SIZE][CHECK_TABLE_SIZE];

/** The ring's weights, as bands whose gain counts +weight for an X and -weight for no X. */
typedef struct check_ring {
    check_band *side, *corner[CHECK_RING_DEPTH]; /**< A corner's rows, from the border inwards. */
    int total;                                   /**< The diamond's weight. */
} check_ring;

/** Reads the diamond and the weights that it leaves. Then `total` times any board's excess,
 *  2 Xs - cells, is at most the score of its ring. */
check_ring check_read_ring(checker *self);

/** Returns, by entry, the most of the corner's score + in(exit). */
int16_t *check_corner(checker *self, const check_ring *ring, const int16_t *in);

/** Returns, by exit, a bound on the corner's score from one entry. */
int16_t *check_corner_row(checker *self, const check_ring *ring, size_t entry);

/** Reads the ring's proof. Fills `most` with bounds on the Xs for sides from `least` to below
 *  `from` + CHECK_RING_PERIOD, and shows that from `from` on the bounds on the excess repeat. */
void check_ring_bounds(checker *self, int64_t least, int64_t from, check_maxima most);

#endif

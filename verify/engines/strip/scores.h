/* Weighted walks through a strip's automaton, in floating point. They suggest the rows of a linear
 * program, and prove nothing. */
#ifndef GC_STRIP_SCORES_H
#define GC_STRIP_SCORES_H

#include "models/base/workspace.h"
#include "verify/engines/strip/automaton.h"

/** Differences below this are taken for rounding, where the weights are about 1. */
#define GC_SCORE_TOLERANCE 1e-9

typedef struct gc_scored {
    gc_automaton automaton;
    double *scores[GC_MAX_STRIP_WIDTH + 1]; /**< By place and state; the last is after the rank. */
} gc_scored;

/** Its scores are the workspace's. Free the automaton whatever the status. */
gridcert_status gc_scored_build(gc_workspace *space, gc_strip_boards boards, uint64_t most_size,
                                gc_scored *self);

/** A walk that ends in the state where it began. */
typedef struct gc_cycle {
    int ranks;
    int xs[GC_MAX_STRIP_WIDTH]; /**< By lane. */
} gc_cycle;

/** Finds one whose Xs weigh more than `toll` a rank, by `weights` for the lanes. If there is none,
 * its ranks are 0. */
gridcert_status gc_find_heavy_cycle(gc_workspace *space, gc_scored *self, const double *weights,
                                    double toll, gc_cycle *cycle);

/** Fills a square, as long as the automaton is wide, with the Xs that weigh most. `weights` and
 * `is_x` go rank by rank. `*weight` is minus infinity if no filling is legal. */
gridcert_status gc_fill_heaviest(gc_workspace *space, gc_scored *self, const double *weights,
                                 bool *is_x, double *weight);

/** The least number, up to `most`, that makes each of `count` values a whole one; or else 0. */
int64_t gc_common_denominator(const double *values, int count, int64_t most);

#endif

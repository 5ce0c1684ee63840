/* Local search on any system, one flip of a site at a time. It holds the filling one X above the
 * best that was legal, mends what that breaks, and weighs the constraints that stay broken ever
 * more. */
#ifndef GC_FLIPS_H
#define GC_FLIPS_H

#include "models/base/random.h"
#include "models/system/lay.h"

enum { GC_FLIP_LEVELS = 6 };

/** The caller sets the first group of members, and zeroes the others. Its memory is the
 * workspace's. */
typedef struct gc_flips {
    gc_workspace *space;
    const gc_system *system;
    gc_random random;
    bool *is_x; /**< The filling to start from, legal or not; it moves with the search. */

    bool *best;
    int64_t best_count; /**< The worth of `best`; GC_NO_BOARD until a filling has been legal. */

    int64_t count;
    uint32_t step;
    int32_t *seat_starts; /**< By site, into `seats`. */
    struct gc_flip_seat *seats;
    struct gc_flip_tally *tallies; /**< By constraint. */
    int32_t *broken, broken_count;
    int64_t *gains;    /**< By site: how much a flip would lessen the weighed faults. */
    uint32_t *flipped; /**< By site: the step of its last flip. */
    /** A tournament of the empty sites. Each entry has the best key of some in the level below. */
    int64_t *keys[GC_FLIP_LEVELS];
    int levels;
} gc_flips;

gridcert_status gc_flips_start(gc_flips *self);

/** Searches until `best` has `enough` Xs, or the workspace's work has reached `most_work`. */
gridcert_status gc_flips_run(gc_flips *self, int64_t enough, uint64_t most_work);

#endif

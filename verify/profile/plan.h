/* A tile's sweep, compiled to bit masks.
 *
 * A state has a bit for each open run, whose swept cells all hold an X, and one for each blocked
 * cell, where an X would complete a run. Runs through a blocked cell are forgotten, which makes
 * many placements share a state. */
#ifndef GC_PROFILE_PLAN_H
#define GC_PROFILE_PLAN_H

#include "models/support/budget.h"
#include "verify/profile/tile.h"

#include <stddef.h>

/** The low bits of a state's first word are always 0, so that a table can use them. */
enum { GC_PLAN_SPARE_BITS = 16 };

/** The masks of one cell. "Ahead" is the neighbour in a direction. */
enum {
    GC_MASK_BLOCKED,                                       /**< The cell's own bit. */
    GC_MASK_THROUGH,                                       /**< That, and the runs through it. */
    GC_MASK_STARTING,                                      /**< By direction from here on. */
    GC_MASK_CLOSING = GC_MASK_STARTING + GC_DIRECTIONS,    /**< The run that ends ahead. */
    GC_MASK_AHEAD = GC_MASK_CLOSING + GC_DIRECTIONS,       /**< The bit of the cell ahead. */
    GC_MASK_THROUGH_AHEAD = GC_MASK_AHEAD + GC_DIRECTIONS, /**< The runs through that cell. */
    GC_MASKS = GC_MASK_THROUGH_AHEAD + GC_DIRECTIONS
};

typedef struct gc_plan {
    size_t size, words; /**< Cells in the sweep, and words in a state or mask. */
    char *cells;
    uint64_t *masks; /**< GC_MASKS for each cell. */
    uint64_t bytes;
} gc_plan;

/** The caller frees the plan whatever the status. */
gridcert_status gc_plan_make(const gc_tile *tile, const gc_budget *budget, gc_plan *plan,
                             gridcert_error *error);

void gc_plan_free(gc_plan *plan);

/* The two moves write the next state, and return false where the rules forbid them. They take
 * `words` so that a caller can make it a constant. */

static inline bool gc_plan_leave_empty(const gc_plan *plan, size_t words, size_t at,
                                       const uint64_t *restrict state, uint64_t *restrict next) {
    const uint64_t *masks = plan->masks + at * GC_MASKS * words;
    for (size_t k = 0; k < words; k++) next[k] = state[k] & ~masks[GC_MASK_THROUGH * words + k];
    return plan->cells[at] != GC_X;
}

/* All ones if the state meets the mask, or else 0. */
static inline uint64_t gc_plan_meets(size_t words, const uint64_t *state, const uint64_t *mask) {
    uint64_t common = 0;
    for (size_t k = 0; k < words; k++) common |= state[k] & mask[k];
    return -(uint64_t)(common != 0);
}

static inline bool gc_plan_place_x(const gc_plan *plan, size_t words, size_t at,
                                   const uint64_t *restrict state, uint64_t *restrict next) {
    const uint64_t *masks = plan->masks + at * GC_MASKS * words;
    if (plan->cells[at] == GC_HOLE || gc_plan_meets(words, state, masks + GC_MASK_BLOCKED * words))
        return false;
    for (size_t k = 0; k < words; k++) next[k] = state[k];
    for (int d = 0; d < GC_DIRECTIONS; d++, masks += words) {
        uint64_t open = ~gc_plan_meets(words, next, masks + GC_MASK_AHEAD * words);
        for (size_t k = 0; k < words; k++) next[k] |= masks[GC_MASK_STARTING * words + k] & open;
        uint64_t closes = gc_plan_meets(words, next, masks + GC_MASK_CLOSING * words);
        for (size_t k = 0; k < words; k++)
            next[k] = (next[k] & ~(masks[GC_MASK_THROUGH_AHEAD * words + k] & closes)) |
                      (masks[GC_MASK_AHEAD * words + k] & closes);
    }
    return true;
}

#endif

/* Proposing a board that stretches, under any rule with no slider and no depth. The cells that its
 * seams make equal are folded into one site, which is worth as many Xs as it gives a larger board.
 */
#ifndef GC_FOLDED_H
#define GC_FOLDED_H

#include "models/puzzle/stretch.h"
#include "verify/engines/repair/crystal.h"

/** That larger board has so many more periods. Of two that are equal when square, it thus favours
 * the one that gains more in length. A triangle takes those of the columns. */
enum { GC_FOLDED_COLUMNS = 2, GC_FOLDED_ROWS = 1 };

typedef struct gc_folded_search {
    const gridcert_rule *rule;
    const gc_crystals *crystals;
    int64_t enough; /**< Xs on the larger board, at which the search ends. */
    uint64_t work, seed;
} gc_folded_search;

/** Fills the placement of `stretch`, whose seams must have room, from the crystals that have its
 * periods. `*is_legal` says whether it has found any board. */
gridcert_status gc_propose_folded(gc_folded_search search, const gc_budget *budget,
                                  gc_stretch *stretch, bool *is_legal, gridcert_error *error);

#endif

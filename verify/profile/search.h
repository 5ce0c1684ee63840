/* Russian-doll search: the maximum of each suffix of a sweep, from the shortest up, with the
 * shorter ones pruning the longer. What is learnt about a state serves all later suffixes. */
#ifndef GC_PROFILE_SEARCH_H
#define GC_PROFILE_SEARCH_H

#include "verify/profile/tile.h"
#include "verify/prover.h"

#define GC_SEARCH_UNCAPPED INT64_MAX

/** Sets `bounds[i]` to the most Xs on the tile's cells from the i-th on, for i up to their number.
 *  If that beats the task's proposal and `better` is not NULL, the tile must be the whole board,
 *  and `*better` is set to a new placement, which the caller frees whatever the status.
 *  Each state visited is taken from `*steps`; GRIDCERT_UNDECIDED with `*steps` below 0 means that
 *  they ran out. The tile's front must be at most GC_TILE_MOST_FRONT. */
gridcert_status gc_search_tile(const gc_task *task, const gc_tile *tile, int64_t *steps,
                               int32_t *bounds, gridcert_placement **better, gridcert_error *error);

#endif

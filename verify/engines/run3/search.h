/* The maximum of one rectangle, given its bands. */
#ifndef GC_DP_SEARCH_H
#define GC_DP_SEARCH_H

#include "models/puzzle/board.h"
#include "verify/engines/run3/bands.h"

/** Overwrites `best`, a legal placement whose shorter side is the bands' width, with better ones
 *  for as long as there are any. On GRIDCERT_OK it is optimal. */
gridcert_status gc_dp_search(const gc_bands *bands, gridcert_placement *best,
                             const gc_budget *budget, gridcert_error *error);

#endif

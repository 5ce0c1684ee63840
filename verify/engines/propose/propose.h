/* The heuristic that proposes boards. Nothing that it returns is proven. */
#ifndef GC_PROPOSE_H
#define GC_PROPOSE_H

#include "verify/engines/engine.h"

/** The result depends on the board and the options alone, unless the budget runs out. A board past
 *  GRIDCERT_MAX_CELLS is GRIDCERT_BAD_INPUT. It holds two bytes a cell, which the caller counts. */
gc_proposer gc_propose;

/** The same, but it may end as soon as it has `enough` Xs: a bound that the caller knows. */
gridcert_status gc_propose_up_to(const gridcert_board *board, int64_t enough, gc_effort effort,
                                 const gc_budget *budget, gridcert_placement **placement,
                                 gridcert_error *error);

/** Searches on from a legal placement for `work` steps of about a nanosecond, or until the budget
 *  runs out, and leaves it legal and no worse. It holds two more bytes a cell, and counts them.
 *  Each seed gives another search. Fails only if there is no memory. */
gridcert_status gc_improve(const gridcert_board *board, gridcert_placement *placement,
                           uint64_t work, const gc_budget *budget, gridcert_error *error);

#endif

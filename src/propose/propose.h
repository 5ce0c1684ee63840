/* The heuristic that proposes boards. Nothing that it returns is proven. */
#ifndef GC_PROPOSE_H
#define GC_PROPOSE_H

#include "verify/prover.h"

/** The result depends on the board and the seed alone, unless the budget runs out. A board past
 *  GRIDCERT_MAX_CELLS is GRIDCERT_BAD_INPUT. */
gc_proposer gc_propose;

/** The Xs of the best periodic pattern on a rectangle of any size: a lower bound with no search. */
int64_t gc_crystal_bound(const gridcert_board *rectangle);

#endif

/* What each level of effort allows, in steps of about a nanosecond. */
#ifndef GC_PROPOSE_EFFORT_H
#define GC_PROPOSE_EFFORT_H

#include "verify/engines/engine.h"
#include "verify/engines/repair/repair.h"

/** The steps for a whole search. */
uint64_t gc_effort_work(gc_effort effort);

/** Finds the crystals that a board with this effort deserves. */
gridcert_status gc_effort_crystals(const gridcert_board *board, gc_effort effort,
                                   const gc_budget *budget, gc_crystals *crystals,
                                   gridcert_error *error);

/** Lays the starts in turn, and polishes each unless the effort is quick. */
void gc_effort_try_starts(gc_repair *repair, const gc_starts *starts, gc_effort effort);

#endif

/* What each level of effort allows, in steps of about a nanosecond. */
#ifndef GC_PROPOSE_EFFORT_H
#define GC_PROPOSE_EFFORT_H

#include "verify/engines/repair/repair.h"

typedef enum gc_thoroughness {
    GC_QUICK,   /**< Well under a millisecond on a small board. */
    GC_THOROUGH /**< Well under a second. */
} gc_thoroughness;

/** The steps for a whole search. */
uint64_t gc_effort_work(gc_thoroughness effort);

/** Finds the crystals that a board with this effort deserves. */
gridcert_status gc_effort_crystals(const gridcert_board *board, gc_thoroughness effort,
                                   const gc_budget *budget, gc_crystals *crystals,
                                   gridcert_error *error);

/** A way to search on from ranked starts. */
typedef void gc_strategy(gc_repair *repair, const gc_starts *starts);

/** Lays the best crystals on a board of at most GRIDCERT_MAX_CELLS, and has `strategy` repair them
 *  until it has `enough` Xs or has spent the effort. The caller frees the best placement, which it
 * gets even if the budget runs out. It holds two bytes a cell, which the caller counts. */
gridcert_status gc_search_from_crystals(const gridcert_board *board, int64_t enough,
                                        gc_thoroughness effort, gc_strategy *strategy,
                                        const gc_budget *budget, gridcert_placement **placement,
                                        gridcert_error *error);

/** Starts a search of a whole board, with no seams, that ends at `enough` Xs or after `work`. */
gc_repair gc_repair_of(const gridcert_board *board, int64_t enough, uint64_t work,
                       const gc_budget *budget);

/** Lays the starts in turn, and polishes each unless the effort is quick. */
void gc_effort_try_starts(gc_repair *repair, const gc_starts *starts, gc_thoroughness effort);

#endif

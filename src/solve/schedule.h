/* The one order in which engines run. */
#ifndef GC_SOLVE_SCHEDULE_H
#define GC_SOLVE_SCHEDULE_H

#include "src/solve/incumbent.h"

/** What `method` may use for `goal`. `given` may be NULL. */
gc_request gc_request_for(const gridcert_board *board, gridcert_goal goal, gridcert_method method,
                          const gc_given *given);

/** Tightens the incumbent. GRIDCERT_UNDECIDED, with the reason, if its bounds do not meet.
 *  `result`, which may be NULL, gets the attempts. */
gridcert_status gc_schedule(const gc_request *request, gc_incumbent *incumbent,
                            gridcert_result *result, gridcert_error *error);

/** The engine in row `k`; NULL past the last. */
const gc_engine *gc_engine_at(size_t k);

#endif

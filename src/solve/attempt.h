/* Running one prover, and believing no more of it than can be confirmed. */
#ifndef GC_ATTEMPT_H
#define GC_ATTEMPT_H

#include "src/solve/standing.h"

/** Runs the prover of `attempt->method` on `task`, gives `standing` what it finds, and brings the
 *  rest of `attempt` up to date; its times add up over several runs. With `needs_check`, a bound
 *  counts only once the checker has confirmed it. Returns `attempt->status`. */
gridcert_status gc_attempt_run(const gc_task *task, bool needs_check, gc_standing *standing,
                               gridcert_attempt *attempt);

#endif

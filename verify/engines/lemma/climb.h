/* A lemma has no incumbent, so its solver starts from a local search on the lemma's own system. */
#ifndef GC_LEMMA_CLIMB_H
#define GC_LEMMA_CLIMB_H

#include "verify/engines/lemma/step.h"

/** Improves `best` for about `work` nanoseconds, if the step has only forbidden sets. The result
 *  depends on the step, the work and the seed alone; if the budget cuts it short, that is the
 *  status. */
gridcert_status gc_step_climb(const gc_step *step, gc_witness *best, uint64_t work,
                              const gc_budget *budget, gridcert_error *error);

#endif

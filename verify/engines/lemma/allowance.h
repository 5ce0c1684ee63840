/* The work that a SAT or ILP proof may still do, in steps of about a nanosecond. Unlike a time
 * limit, it stops every run at the same place. */
#ifndef GC_LEMMA_ALLOWANCE_H
#define GC_LEMMA_ALLOWANCE_H

#include "models/base/budget.h"

typedef struct gc_allowance {
    uint64_t left;
} gc_allowance;

/** Polls the budget, and takes `work` from the allowance, which may be NULL for no limit. */
static inline gridcert_status gc_spend(gc_allowance *allowance, uint64_t work,
                                       const gc_budget *budget, gridcert_error *error) {
    GC_TRY(gc_budget_poll(budget, error));
    if (!allowance) return GRIDCERT_OK;
    if (work > allowance->left)
        return gc_stop(budget, GC_CAUSE_EFFORT, error,
                       "auto gave up on the solver; --method or a --time-limit searches on");
    allowance->left -= work;
    return GRIDCERT_OK;
}

#endif

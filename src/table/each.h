/* One piece of work for each entry of a plan, on all cores. */
#ifndef GC_TABLE_EACH_H
#define GC_TABLE_EACH_H

#include "models/support/budget.h"
#include "src/table/plan.h"

/** `share` is this call's part of the threads and the memory. It has no deadline and reports no
 *  progress. A step that returns GRIDCERT_UNDECIDED is repeated alone, with all of both. */
typedef gridcert_status gc_entry_step(void *context, gc_entry *entry, const gc_budget *share,
                                      bool alone, gridcert_error *error);

/** Calls `step` for each entry, and stops at cancellation or at the first failure. */
gridcert_status gc_for_each_entry(const gc_plan *plan, const char *stage, gc_entry_step *step,
                                  void *context, const gc_budget *budget, gridcert_error *error);

#endif

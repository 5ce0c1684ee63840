/* One piece of work for some entries of a plan, on all cores. */
#ifndef GC_TABLE_EACH_H
#define GC_TABLE_EACH_H

#include "src/table/plan.h"

typedef struct gc_entry_pass {
    const char *stage; /**< For reports of progress. */
    bool (*selects)(const gc_plan *plan, const gc_entry *entry);
    /** `share` is this call's part of the threads and the memory, and reports no progress. A step
     *  that is undecided for want of memory is repeated alone, with all of both. */
    gridcert_status (*step)(void *context, gc_entry *entry, const gc_budget *share,
                            gridcert_error *error);
    void *context;
    bool may_leave_open; /**< Whether the pass goes on after a step that is undecided. */
} gc_entry_pass;

/** Takes the step for each entry selected. Stops at the first failure, or with the budget. */
gridcert_status gc_for_each_entry(const gc_plan *plan, const gc_entry_pass *pass,
                                  const gc_budget *budget, gridcert_error *error);

#endif

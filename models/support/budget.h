/* The limits of one library call, shared by everything that works for it. */
#ifndef GC_BUDGET_H
#define GC_BUDGET_H

#include <gridcert/options.h>

typedef struct gc_budget {
    gridcert_options options; /**< With `threads` and `memory_limit` resolved: neither is 0. */
    double deadline;          /**< On the clock of gc_now; infinite without a time limit. */
    /** The SAT solver's allowance, in thousands of decisions, which it counts down; NULL for no
     *  limit. Unlike a time limit, it stops every run at the same place. */
    int64_t *sat_effort;
} gc_budget;

/** Seconds on a monotonic clock. */
double gc_now(void);

/** Starts the clock. `options` may be NULL. */
gc_budget gc_budget_start(const gridcert_options *options);

/** Asks the caller's callback, if there is one. */
bool gc_is_cancelled(const gridcert_options *options);

/** GRIDCERT_UNDECIDED, with the reason, once time is up or the caller has cancelled.
 *  Safe from any thread; costs one reading of the clock. */
gridcert_status gc_budget_poll(const gc_budget *budget, gridcert_error *error);

/** GRIDCERT_UNDECIDED, naming `what`, if `bytes` is more than the memory limit. */
gridcert_status gc_budget_afford(const gc_budget *budget, uint64_t bytes, const char *what,
                                 gridcert_error *error);

/** Passes a report to the caller's callback. Call it from one thread at a time. */
void gc_budget_progress(const gc_budget *budget, const char *stage, uint64_t done, uint64_t total);

#endif

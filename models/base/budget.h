/* The context of one library call: its deadline, cancellation, counted work, memory and settings,
 * and why work has stopped. */
#ifndef GC_BUDGET_H
#define GC_BUDGET_H

#include "models/base/coroutine.h"
#include "models/base/error.h"
#include "models/base/settings.h"

#include <stdatomic.h>

/** Why work has stopped. Where several causes meet, the later one here is the one to give. */
typedef enum gc_cause {
    GC_CAUSE_NONE,
    GC_CAUSE_EFFORT,   /**< Counted work ran out, or the input is past a method's fixed reach. */
    GC_CAUSE_MEMORY,   /**< The memory limit. */
    GC_CAUSE_DEADLINE, /**< The time limit or cancellation. */
    GC_CAUSE_NO_MEMORY /**< The system refused memory. */
} gc_cause;

/** Whether a smaller try would be of no use after this. */
static inline bool gc_is_final(gc_cause cause) {
    return cause == GC_CAUSE_DEADLINE || cause == GC_CAUSE_NO_MEMORY;
}

/** The causes that work under a budget has met, on any thread. gc_budget_watch starts it. */
typedef struct gc_causes {
    atomic_uint met; /**< Bit c stands for cause c. */
    struct gc_causes *outer;
} gc_causes;

typedef struct gc_budget {
    gridcert_options options; /**< With `threads` and `memory_limit` resolved: neither is 0. */
    double started;           /**< When the limit began to run, on the clock of gc_now. */
    double deadline;          /**< Infinite without a time limit. */
    gc_causes *causes;        /**< NULL if nobody watches. */
    gc_coroutine *coroutine;  /**< Counts the work; NULL if that does not run in slices. */
    /** Bytes that the callers hold already. A phase adds its own to a copy, and hands that down. */
    uint64_t held;
    bool was_cancelled; /**< Whether `deadline` ends the grace after a cancellation. */
} gc_budget;

/** Seconds on a monotonic clock. */
double gc_now(void);

/** Starts the clock. `options` may be NULL. */
gc_budget gc_budget_start(const gridcert_options *options);

/** The same in two steps, since finding out the machine's limits takes longer than a look-up in a
 *  theorem. The second may be repeated. */
gc_budget gc_budget_start_clock(const gridcert_options *options);
void gc_budget_resolve(gc_budget *budget);

/** `options`, which may be NULL, for a further call, with the time that `budget` has used. */
gridcert_options gc_options_after(const gridcert_options *options, const gc_budget *budget);

/** The same budget with `seconds` more, counted from now if it has run out or been cancelled. */
gc_budget gc_budget_graced(gc_budget budget, double seconds);

/** Starts the clock for reading or printing. These get a short grace, so that a small board has
 *  bounds under any limit; and no memory limit unless one is given. */
gc_budget gc_budget_for_text(const gridcert_options *options);

/** A copy of `budget` whose stops are noted in `causes`, and for whoever watches `budget`. */
gc_budget gc_budget_watch(const gc_budget *budget, gc_causes *causes);

/** Whether any of the watched work was stopped for this cause, even if other work then went on. */
bool gc_causes_include(const gc_causes *causes, gc_cause cause);

/** Tells the budget's watchers of a stop. Safe from any thread. */
void gc_budget_note(const gc_budget *budget, gc_cause cause);

/** Notes the cause, sets the message and yields GRIDCERT_UNDECIDED. */
#define gc_stop(budget, cause, error, ...)                                                         \
    (gc_budget_note((budget), (cause)), gc_fail((error), GRIDCERT_UNDECIDED, __VA_ARGS__))

/** Asks the caller's callback, if there is one. */
bool gc_is_cancelled(const gridcert_options *options);

/** GRIDCERT_UNDECIDED, with the reason, once time is up or the caller has cancelled.
 *  Safe from any thread; costs one reading of the clock. */
gridcert_status gc_budget_poll(const gc_budget *budget, gridcert_error *error);

/** Counts work, in steps of about a nanosecond, and polls. An engine pauses here at the end of each
 *  slice, so what it has found must be in order, and only one of its threads may call this. */
gridcert_status gc_spend(const gc_budget *budget, uint64_t work, gridcert_error *error);

/** The bytes that are left: the memory limit less `held`, and from 1 to 2^62. */
uint64_t gc_budget_bytes(const gc_budget *budget);

/** The same budget, with no more than so many bytes left. */
static inline gc_budget gc_budget_within(gc_budget budget, uint64_t bytes) {
    if (gc_budget_bytes(&budget) > bytes) budget.held += gc_budget_bytes(&budget) - bytes;
    return budget;
}

/** GRIDCERT_UNDECIDED, naming `what`, if `bytes` and `held` pass the memory limit. */
gridcert_status gc_budget_afford(const gc_budget *budget, uint64_t bytes, const char *what,
                                 gridcert_error *error);

/** Passes a report to the caller's callback. Call it from one thread at a time. */
void gc_budget_progress(const gc_budget *budget, const char *stage, uint64_t done, uint64_t total);

#endif

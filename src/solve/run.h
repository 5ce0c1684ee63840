/* Running engines for the schedule: giving them their slices, and offering what they find. */
#ifndef GC_SOLVE_RUN_H
#define GC_SOLVE_RUN_H

#include "src/solve/incumbent.h"

/** An engine's place in the schedule. */
typedef struct gc_schedule_row {
    const gc_engine *engine;
    double time;          /**< Its share of the time that is left under a limit. */
    uint32_t first_slice; /**< Millions of steps; 0 if it runs to its end at once. */
    uint32_t memory;      /**< Its weight when the engines with slices share out the memory. */
    uint32_t thrift;      /**< It gets one part in so many of each later slice; 0 is 1. */
    bool may_lag;         /**< Whether it gets little while its bound is far from the best board. */
    bool runs_late;       /**< Whether it runs even when time is up. */
    bool polishes;        /**< Whether the DP waits for its board, before it starts again. */
    const gc_engine *unless; /**< One that it gives way to, where that applies. */
} gc_schedule_row;

/** One engine at work. */
typedef struct gc_runner {
    const gc_schedule_row *row;
    struct gc_portfolio *portfolio;
    gc_budget budget;
    uint64_t bytes; /**< Its share of the memory. */
    gc_task task;
    gc_coroutine coroutine;
    struct gc_lemma_cache *lemmas;
    int64_t offered;    /**< The Xs of the last board that it was given or has offered. */
    int64_t last_upper; /**< The bound that it had reached before it was started afresh. */
    gridcert_attempt attempt;
} gc_runner;

enum { GC_MOST_ENGINES = 32 };

/** The engines at work on one board. */
typedef struct gc_portfolio {
    const gc_schedule_row *rows;
    size_t row_count;
    const gc_request *request;
    gc_incumbent *incumbent;
    gridcert_result *result; /**< Gets the attempts. May be NULL. */
    gc_runner *paused[GC_MOST_ENGINES];
    size_t paused_count;
    uint64_t sliced; /**< The sum of the slices so far. */
    int64_t shown;   /**< The Xs of the last board that the watcher has seen. */
    bool knows_room, is_held;
    pthread_mutex_t lock;    /**< For the caller's `progress`. */
    gridcert_error *reason;  /**< Why the board is still open. */
    bool has_provers_reason; /**< The first from a search for a proof is the one that is kept. */
} gc_portfolio;

/** Whether the row's engine is switched on, belongs to the method, and takes the board. */
bool gc_portfolio_wants(gc_portfolio *self, const gc_schedule_row *row);

/** Runs the engine to its end, or for its first slice. */
gridcert_status gc_portfolio_join(gc_portfolio *self, const gc_schedule_row *row,
                                  gridcert_error *error);

/** Gives each paused engine its part of a slice, all at once if there are threads for that. */
gridcert_status gc_portfolio_resume(gc_portfolio *self, uint64_t slice, gridcert_error *error);

/** Starts afresh each engine whose board has been beaten. With `only_side`, that is just those
 *  whose work is of no use without the best board. */
gridcert_status gc_portfolio_restart(gc_portfolio *self, bool only_side, gridcert_error *error);

/** Ends the paused engines, and drops what they have found. */
void gc_portfolio_end(gc_portfolio *self);

#endif

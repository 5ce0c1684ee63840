/* Proving for callers inside the library, which share a budget between boards. */
#ifndef GC_SOLVE_PROVE_H
#define GC_SOLVE_PROVE_H

#include "src/solve/schedule.h"

/** All zeros gives the defaults. It borrows all that it points to. */
struct gridcert_settings {
    gc_given given;
    const char *folder; /**< Of a long proof; or NULL. */
    int64_t shard, shards;
};

/** gridcert_prove_with, by the budget's method. `given` may be NULL. */
gridcert_status gc_prove(const gridcert_board *board, gridcert_goal goal, const gc_budget *budget,
                         const gc_given *given, gridcert_result *result, gridcert_error *error);

/** The same for a request that the caller has adjusted. */
gridcert_status gc_prove_request(const gc_request *request, gc_budget budget,
                                 gridcert_result *result, gridcert_error *error);

/** gc_prove with its cases in the folder of `settings`. */
gridcert_status gc_prove_in_folder(const gridcert_board *board, gridcert_goal goal,
                                   const gc_budget *budget, const gridcert_settings *settings,
                                   gridcert_result *result, gridcert_error *error);

#endif

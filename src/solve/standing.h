/* Telling a caller where a search stands, while it goes on. */
#ifndef GC_SOLVE_STANDING_H
#define GC_SOLVE_STANDING_H

#include "src/solve/run.h"

/** Its values are in the goal's terms. */
typedef struct gc_standing {
    int64_t lower, upper; /**< The incumbent's, as in a gridcert_result. */
    /** The best bound that an engine says it could prove by now. Nothing has checked it. */
    int64_t reached;
    gridcert_placement *placement; /**< The best board, if it is new; or else NULL. Borrowed. */
} gc_standing;

/** It is called while no engine runs. A status but GRIDCERT_OK ends the search. */
typedef struct gc_watcher {
    gridcert_status (*tell)(void *context, const gc_standing *standing, gridcert_error *error);
    void *context;
} gc_watcher;

/** Calls the request's watcher, if it has one. */
gridcert_status gc_show_standing(gc_portfolio *self, gridcert_error *error);

#endif

/* The theorem's witnesses: one optimal board for each small size. */
#ifndef GC_DERIVE_RUN3_CASES_H
#define GC_DERIVE_RUN3_CASES_H

#include "models/base/budget.h"
#include "models/base/buffer.h"
#include "models/puzzle/stretch.h"

enum { GC_CASE_SIDES = 96 };

typedef struct gc_cases {
    gridcert_placement *board[GC_CASE_SIDES][GC_CASE_SIDES]; /**< By length, then height. */
} gc_cases;

/** What a case should be. */
typedef struct gc_wanted {
    int length, height; /**< The length is the longer side. */
    int period;
    int64_t gain;
    int64_t value; /**< The count to reach; 0 takes any. */
    int seams;     /**< 0 for none, 1 for columns, 2 for columns and rows. */
} gc_wanted;

/** Takes NULL. */
void gc_cases_free(gc_cases *cases);

/** Stores a board of the wanted size, if it can one that is as wanted: the one it has, or a smaller
 *  case stretched, or one of `attempts` proposals. `found` says whether it could. */
gridcert_status gc_cases_find(gc_cases *cases, gc_wanted wanted, int attempts, bool *found,
                              const gc_budget *budget, gridcert_error *error);

/** Appends a case that was found, as a certificate states it. */
void gc_cases_write(const gc_cases *cases, gc_wanted wanted, gc_buffer *text);

#endif

/* Counting and listing the optimal fillings of a solver that keeps them all. */
#ifndef GC_WAYS_H
#define GC_WAYS_H

#include "verify/engines/parts/case.h"
#include "verify/engines/parts/eliminate.h"

/** The number of fillings that are worth the case's upper bound, which may fall as they are
 *  counted. After it gc_case_write gives a proof of the count. */
gridcert_status gc_case_count(gc_parts_solver *solver, gc_proof_case *self, gc_natural *ways);

/** A walk over the optimal fillings of a settled root, in a fixed order. The workspace's memory. */
typedef struct gc_fillings {
    const gc_proof_case *root;
    gc_choices *choices; /**< By part, for those that were eliminated. */
    bool *is_x;          /**< The present filling, by site of the solver's system. */
} gc_fillings;

/** Goes to the first filling. */
gridcert_status gc_fillings_start(gc_fillings *fillings, gc_parts_solver *solver);

/** Goes to the next. False after the last. */
bool gc_fillings_next(gc_fillings *fillings);

#endif

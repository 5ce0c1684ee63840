/* The constraints that the integer program of a step may draw on. */
#ifndef GC_ILP_POOL_H
#define GC_ILP_POOL_H

#include "verify/engines/lemma/dolls.h"

/** Constraints are numbered from 0: the step's sets, and then the cuts. Each has coefficients 1. */
typedef struct gc_pool {
    const gc_step *step;
    gc_citations citations;
    int set_count, count;
    double *sums; /**< Scratch for gc_pool_measure. */
} gc_pool;

/** Whether the board is narrow and long. */
bool gc_is_strip(const gridcert_board *board);

/** Takes over the step's citations, and adds a cut wherever a small window, or a stretch of a
 *  strip, says more than its parts do. That proves lemmas. Release `pool` whatever the status. */
gridcert_status gc_pool_fill(gc_dolls *dolls, gc_step *step, gc_pool *pool, gridcert_error *error);

void gc_pool_release(gc_pool *pool);

/** NULL for a set. */
const gc_citation *gc_pool_citation(const gc_pool *pool, int constraint);

/** The right side. */
int gc_pool_most(const gc_pool *pool, int constraint);

/** Writes the cells of the left side, and returns how many. */
int gc_pool_cells(const gc_pool *pool, int constraint, int *cells);

/** For each constraint, the distance by which `point` lies beyond it; negative if within. */
void gc_pool_measure(const gc_pool *pool, const double *point, double *distances);

#endif

/* The constraints that the integer program of a step may draw on. */
#ifndef GC_ILP_POOL_H
#define GC_ILP_POOL_H

#include "verify/lemma/dolls.h"

/** Rows of a certificate: the board's lines, and then the cuts. Each has coefficients 1. */
typedef struct gc_pool {
    const gridcert_board *board;
    gc_buffer lines;     /**< Of type int: `board->rule->run` cells for each. */
    gc_buffer citations; /**< Of type gc_citation. */
    int line_count, count;
} gc_pool;

/** Lists the lines, takes over the step's citations, and adds a cut wherever a small rectangle
 *  says more than its parts do. That proves lemmas. Release `pool` whatever the status. */
gridcert_status gc_pool_fill(const gc_dolls *dolls, gc_step *step, gc_pool *pool,
                             gridcert_error *error);

void gc_pool_release(gc_pool *pool);

/** NULL for a line. */
const gc_citation *gc_pool_citation(const gc_pool *pool, int constraint);

/** The right side. */
int gc_pool_most(const gc_pool *pool, int constraint);

/** Writes the cells of the left side, and returns how many. */
int gc_pool_cells(const gc_pool *pool, int constraint, int *cells);

/** For each constraint, the distance by which `point` lies beyond it; negative if within.
 *  `sums` is scratch, of (length + 1) * (height + 1) numbers. */
void gc_pool_measure(const gc_pool *pool, const double *point, double *sums, double *distances);

#endif

/* The knight's counts by linear algebra on the adjacency matrix A. It cross-checks the search, so
 * it must share no move table and no traversal with it. */
#ifndef GC_MATRIX_H
#define GC_MATRIX_H

#include "models/base/budget.h"
#include "src/contest/knight/knight.h"

/** Time is linear in the squares, and memory about 1.3 bytes a square. */
gridcert_status gc_knight_matrix(const gridcert_knight *knight, const gc_budget *budget,
                                 gridcert_knight_counts *counts, gridcert_error *error);

#endif

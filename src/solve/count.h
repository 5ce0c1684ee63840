/* Counting for callers inside the library, which share a budget between boards. */
#ifndef GC_SOLVE_COUNT_H
#define GC_SOLVE_COUNT_H

#include "models/base/budget.h"

#include <gridcert/count.h>

/** gridcert_count within a budget. */
gridcert_status gc_count(const gridcert_board *board, bool up_to_symmetry, gc_budget budget,
                         gridcert_tally **tally, gridcert_error *error);

#endif

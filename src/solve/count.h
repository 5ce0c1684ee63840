/* Counting for callers inside the library, which share a budget between boards. */
#ifndef GC_COUNT_H
#define GC_COUNT_H

#include "verify/engines/parts/case.h"

#include <gridcert/count.h>

/** Each text is NULL or from malloc. */
struct gridcert_tally {
    int64_t lower, upper;
    char *boards, *classes, *certificate;
    int symmetries;
};

/** gridcert_count within a budget. */
gridcert_status gc_count(const gridcert_board *board, unsigned flags, const gc_budget *budget,
                         gridcert_tally **tally, gridcert_error *error);

/** Lays `board` in a solver that has just been started to keep all fillings, and proves its
 *  maximum. The root is planted, with true bounds, unless a limit came before that. */
gridcert_status gc_settle_board(gc_parts_solver *solver, const gridcert_board *board);

/** Has the checker confirm the maximum that such a solver has proven. */
gridcert_status gc_check_settled(const gc_parts_solver *solver, const gridcert_board *board);

#endif

/* The board that a caller has already. */
#ifndef GC_START_H
#define GC_START_H

#include "models/base/budget.h"
#include "models/puzzle/board.h"

/** Lays the Xs of `drawing` on `board`. The caller frees `*placement`. GRIDCERT_BAD_INPUT, naming a
 *  cell, unless they make a legal placement. The drawing need not mark the holes. */
gridcert_status gc_start_placement(const gridcert_board *board, const gridcert_placement *drawing,
                                   const gc_budget *budget, gridcert_placement **placement,
                                   gridcert_error *error);

#endif

/* The one place, outside the checker, that lays a rule on a board as constraints. */
#ifndef GC_CONSTRAINTS_H
#define GC_CONSTRAINTS_H

#include "models/base/workspace.h"
#include "models/puzzle/board.h"
#include "models/system/system.h"

#include <gridcert/prove.h>

/** May change the constraint, which lasts until it returns. Any status but GRIDCERT_OK ends the
 * laying. */
typedef gridcert_status gc_constraint_taker(void *context, gc_constraint *constraint);

/** Hands over each constraint, in normal form and in the order that a certificate numbers them. The
 * sites are the board's variables, and without a depth what its cells require is left to the
 * caller. A constraint with no literal says that no placement is legal. The board has at most
 * GRIDCERT_MAX_CELLS.
 *
 *  It lays only those that hold whatever lies past the board's open sides. */
gridcert_status gc_lay_constraints(gc_workspace *space, const gridcert_board *board,
                                   gc_constraint_taker *take, void *context);

/** The site for a cell of a board in normal form. */
gc_site gc_site_for(const gridcert_board *board, int64_t cell);

/** About the most literals that all those can have, on a board of at most GRIDCERT_MAX_CELLS. */
uint64_t gc_literals_at_most(const gridcert_board *board);

/** Whether the board's cells and literals are few enough to be held. */
static inline bool gc_can_lay(const gridcert_board *board) {
    enum { MOST_HELD = 1 << 27 };
    return gc_area(board) <= GRIDCERT_MAX_CELLS &&
           gc_literals_at_most(board) + (uint64_t)gc_area(board) <= MOST_HELD;
}

#endif

/* The board that a caller has already. */
#ifndef GC_ENGINES_GIVEN_H
#define GC_ENGINES_GIVEN_H

#include "verify/engines/engine.h"

/** GRIDCERT_BAD_INPUT, naming a cell, unless `drawing` is a legal placement on the board. It need
 *  not mark the holes. */
gridcert_status gc_check_start(const gridcert_board *board, const gridcert_placement *drawing,
                               const gc_budget *budget, gridcert_error *error);

#endif

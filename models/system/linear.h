/* The linear constraints of a model, for gc_lay_constraints. */
#ifndef GC_LINEAR_H
#define GC_LINEAR_H

#include "models/system/constraints.h"

/** Those of a user's model. */
gridcert_status gc_lay_rows(gc_workspace *space, const gridcert_board *board,
                            gc_constraint_taker *take, void *context);

/** Those which say that each cell holds one thing, that it holds a tile's letter just if such a
 * tile covers it, and that it keeps to the shape. The rule has a depth. */
gridcert_status gc_lay_holders(gc_workspace *space, const gridcert_board *board,
                               gc_constraint_taker *take, void *context);

#endif

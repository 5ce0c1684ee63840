/* Bounds for a rectangle whose cells cannot be held. */
#ifndef GC_UNHELD_H
#define GC_UNHELD_H

#include "src/prove/turns.h"

/** Gives the standing a board that stretches, and a bound from tiles. Neither the time nor the
 *  memory grows with the rectangle. A limit that is met is no failure, and leaves `error` alone. */
gridcert_status gc_bound_unheld(const gc_turns *turns, gridcert_error *error);

#endif

/* Bounds for a rectangle, in time and memory that do not grow with its size. */
#ifndef GC_LARGE_H
#define GC_LARGE_H

#include "src/solve/turns.h"

/** Whether a rectangle is so long or large that these bounds should come before the provers. */
bool gc_is_large(const gridcert_board *board, gridcert_method method);

/** Gives the standing a board that stretches and a bound: from a strip or from slabs, for
 *  GRIDCERT_METHOD_AUTO on a plane, or else from tiles. A limit that is met is no failure, and
 *  leaves `error` alone. */
gridcert_status gc_bound_large(const gc_turns *turns, gridcert_error *error);

/** Settles a long board by the strip that the settings keep for its width, if there is one. */
gridcert_status gc_bound_by_shared_strip(const gc_turns *turns, gridcert_error *error);

#endif

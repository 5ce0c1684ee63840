/* Where the search for a stretch starts. A loop is one period of a stretch, joined end to end: a
 * cylinder, or a torus for two seams. */
#ifndef GC_LOOPS_H
#define GC_LOOPS_H

#include "verify/engines/repair/effort.h"

/** Puts each seam midway along its side of the rectangle. False if a side has no room. */
bool gc_centre_seams(const gridcert_board *rectangle, gc_stretch *seams);

/** Starts from those crystals that repeat with the periods of the search's seams. */
void gc_try_crystals(gc_repair *repair, const gc_crystals *crystals, gc_thoroughness effort);

/** Fills the loop that these seams make of `whole->board`, and stops at `wanted` Xs. It takes a
 *  small part of `whole->work`. NULL, and `whole` has failed, if there is no memory. */
gridcert_placement *gc_fill_loop(gc_repair *whole, const gc_stretch *seams,
                                 const gc_crystals *crystals, int64_t wanted);

/** Unrolls a loop on the trial canvas, from a random place. Its ends may need settling. */
void gc_lay_loop(gc_repair *repair, const gridcert_placement *loop);

#endif

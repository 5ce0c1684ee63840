/* Proposing boards that stretch. Each result depends on the arguments and the options alone, unless
 * the budget runs out; it is then the best so far. The caller frees `stretch->stored`. */
#ifndef GC_STRETCHED_H
#define GC_STRETCHED_H

#include "models/puzzle/stretch.h"
#include "verify/engines/repair/crystal.h"
#include "verify/engines/repair/effort.h"

/** Fills `rectangle` so that it has seams of the periods that `stretch` names, and says in `found`
 *  whether its gains reach `wanted`. It tries the crystals that have those periods, and fillings of
 *  one period, first as they are and then with repaired borders.
 *  GRIDCERT_BAD_INPUT if a side is shorter than its period and the rule's seam together. */
gridcert_status gc_propose_stretch(const gridcert_board *rectangle, const gc_crystals *crystals,
                                   gc_gains wanted, gc_thoroughness effort, const gc_budget *budget,
                                   gc_stretch *stretch, bool *found, gridcert_error *error);

/** A small stretch that reaches a rectangle of any size, in time and memory that do not grow with
 *  that size. */
gridcert_status gc_propose_giant(const gridcert_board *rectangle, const gc_budget *budget,
                                 gc_stretch *stretch, gridcert_error *error);

#endif

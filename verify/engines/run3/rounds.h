/* The search for run 3 on a plane, where exact strips are far quicker than swaps. */
#ifndef GC_ROUNDS_H
#define GC_ROUNDS_H

#include "verify/engines/repair/repair.h"

/** Solves a narrow board exactly. On any other, lays each start and repairs it in rounds of strips.
 *  The search must have no seams. */
void gc_repair_by_strips(gc_repair *repair, const gc_starts *starts);

#endif

/* The phases of crystals that a search starts from. */
#ifndef GC_STARTS_H
#define GC_STARTS_H

#include "models/base/random.h"
#include "verify/engines/repair/crystal.h"

enum { GC_MAX_STARTS = 48 };

/** Those that put most Xs on the board come first. */
typedef struct gc_starts {
    int count;
    gc_crystal items[GC_MAX_STARTS];
} gc_starts;

/** Ranks the phases on a board of any size. On a rectangle, mirror images are as good as each
 *  other, so `random` picks one of them. If the budget runs out, later crystals are left out. */
void gc_rank_starts(const gc_crystals *crystals, const gridcert_board *board,
                    const gc_budget *budget, gc_random *random, gc_starts *starts);

#endif

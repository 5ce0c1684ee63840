/* Narrow bands for the constraints that no band of lanes holds, such as the rows and diagonals of a
 * long run. */
#ifndef GC_STRAYS_H
#define GC_STRAYS_H

#include "verify/engines/sweep/sequence.h"

/** Takes a band's sites, which rise and belong to the arena. It must set `is_kept` for the
 * constraints inside them. */
typedef bool gc_band_taker(void *context, int32_t *sites, int32_t count);

/** Hands bands to `take` until every constraint is kept. */
bool gc_gather_strays(gc_arena *arena, const gc_sequence *sequence, const bool *is_kept,
                      gc_band_taker *take, void *context);

#endif

/* Rows and columns for the sites of a model, from its constraints alone. */
#ifndef GC_EMBED_H
#define GC_EMBED_H

#include "models/system/lay.h"

/** False if its sites have places, or are too few or too many to gain by them. */
static inline bool gc_may_embed(const gc_system *system) {
    return !system->length && system->site_count >= 32 && system->site_count <= 1 << 16;
}

/** Lays out a connected system, if it may be. The sites of a grid get its rows and columns back, or
 *  nearly. The result is the same on every machine, since shards split a part at its middle. */
gridcert_status gc_embed(gc_workspace *space, gc_system *system);

#endif

/* Bounds on the regions that a dissection cuts a board into. */
#ifndef GC_DERIVE_REGIONS_H
#define GC_DERIVE_REGIONS_H

#include "src/theorem/draft.h"

/** A bound from the lemmas, or else from a short search that is remembered. */
gridcert_status gc_bound_region(gc_theorem_draft *draft, gc_region region, int64_t *bound,
                                gridcert_error *error);

/** Appends the proofs for the draft's wide boards. */
void gc_write_regions(const gc_theorem_draft *draft, gc_buffer *text);

void gc_regions_free(gc_theorem_draft *draft);

#endif

/* Overlapping bands for a strip that is too wide for one automaton. */
#ifndef GC_STRIP_BANDS_H
#define GC_STRIP_BANDS_H

#include "models/base/buffer.h"
#include "verify/engines/strip/automaton.h"

typedef struct gc_band_search {
    gc_strip_boards boards;
    int lanes;        /**< Of each band; fewer than the width. */
    int period, gain; /**< The Xs that so many ranks add to the best boards. */
} gc_band_search;

/** Finds weights under which the bands together gain no more than those boards, and appends them as
 * the checker's `bands` reads them. GRIDCERT_UNDECIDED if there are none. */
gridcert_status gc_weigh_bands(gc_band_search search, uint64_t most_size, const gc_budget *budget,
                               gc_buffer *text, gridcert_error *error);

#endif

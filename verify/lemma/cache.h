/* Proven lemmas, found by their board. They never change, and live as long as the cache. */
#ifndef GC_LEMMA_CACHE_H
#define GC_LEMMA_CACHE_H

#include "verify/lemma/step.h"
#include "verify/prover.h"

/** All that a lemma's proof depends on, besides its board. */
typedef struct gc_lemma_origin {
    gridcert_method method;
    uint64_t seed;
} gc_lemma_origin;

/** NULL if there is none. */
const gc_step *gc_lemma_cache_find(gc_lemma_cache *cache, gc_lemma_origin origin,
                                   const gridcert_board *board);

/** Takes over all that `lemma` holds, even on failure. Returns the stored lemma, which may be one
 *  that another thread has added first, or NULL if there is no memory. */
const gc_step *gc_lemma_cache_add(gc_lemma_cache *cache, gc_lemma_origin origin, gc_step *lemma);

#endif

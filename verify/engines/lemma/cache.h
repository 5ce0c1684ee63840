/* Proven lemmas, found by what they are about. They never change, and live as long as the cache. */
#ifndef GC_LEMMA_CACHE_H
#define GC_LEMMA_CACHE_H

#include "verify/engines/engine.h"
#include "verify/engines/lemma/step.h"

/** Several threads may use one at once. */
typedef struct gc_lemma_cache gc_lemma_cache;

/** NULL if there is no memory. */
gc_lemma_cache *gc_lemma_cache_new(void);

/** Takes NULL. */
void gc_lemma_cache_free(gc_lemma_cache *cache);

/** All that a lemma's proof depends on, besides its board and its constraints. */
typedef struct gc_lemma_origin {
    gridcert_method method;
    uint64_t seed;
} gc_lemma_origin;

/** The cache's own copy of a rule, which every lemma's board must use. NULL without memory. */
const gridcert_rule *gc_lemma_cache_rule(gc_lemma_cache *cache, const gridcert_rule *rule);

/** The lemma with the board of `wanted`, and its constraints if it is a window lemma; or else NULL.
 */
const gc_step *gc_lemma_cache_find(gc_lemma_cache *cache, gc_lemma_origin origin,
                                   const gc_step *wanted);

/** Moves `lemma` into the cache and leaves it empty, unless another thread has added its like
 *  first. Returns the stored lemma, or NULL if there is no memory. */
const gc_step *gc_lemma_cache_add(gc_lemma_cache *cache, gc_lemma_origin origin, gc_step *lemma);

uint64_t gc_lemma_cache_bytes(gc_lemma_cache *cache);

#endif

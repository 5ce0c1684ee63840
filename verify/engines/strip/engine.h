/* A long rectangle or cylinder, settled by the exact strip of its width. */
#ifndef GC_STRIP_ENGINE_H
#define GC_STRIP_ENGINE_H

#include "verify/engines/engine.h"

/** The strips of one rule and wrap, each solved once for all the boards of its width. Threads may
 * share one.
 */
typedef struct gc_strip_cache gc_strip_cache;

/** NULL if there is no memory. */
gc_strip_cache *gc_strip_cache_new(void);

/** Takes NULL. */
void gc_strip_cache_free(gc_strip_cache *cache);

/** Gives the task its bound, and a board if one is legal, unless the strip's automaton is past
 * `most_size`. */
gridcert_status gc_settle_by_strip(gc_task *task, uint64_t most_size, gridcert_error *error);

#endif

/* A system whose sites are numbered in the order of a sweep. */
#ifndef GC_SEQUENCE_H
#define GC_SEQUENCE_H

#include "models/base/arena.h"
#include "models/system/system.h"

typedef struct gc_sequence {
    gc_system system;
    int32_t *origins; /**< By site: its number in what it was taken from. */
    /** The constraints that start at site t are those from `firsts[t]` to before `firsts[t + 1]`.
     */
    int32_t *firsts;
} gc_sequence;

/** All the sites of `system`, in `order`, which the sequence keeps as its `origins`. */
bool gc_sequence_order(gc_arena *arena, const gc_system *system, int32_t *order,
                       gc_sequence *sequence);

/** Some of the sites, rising, which it keeps as its `origins`, and the constraints inside them.
 * `local` has a 0 for each site of `whole`, and is left so. Sets `is_kept` for each of those
 * constraints. */
bool gc_sequence_select(gc_arena *arena, const gc_sequence *whole, int32_t *sites, int32_t count,
                        int32_t *local, bool *is_kept, gc_sequence *part);

/** Whether both have the same legal fillings, by having the same constraints. */
bool gc_sequence_alike(const gc_sequence *a, const gc_sequence *b);

#endif

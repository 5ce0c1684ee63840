/* Ranks of cells as bit masks, for the dynamic programs with run 3. */
#ifndef GC_DP_RANKS_H
#define GC_DP_RANKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GC_MAX_DEPTH = 13 };

/** Every rank of `depth` cells without a run, in increasing order. */
typedef struct gc_ranks {
    int depth;
    size_t count;
    uint16_t *masks;
    int16_t *index; /**< From a mask to its place in `masks`; -1 if it holds a run. */
} gc_ranks;

/** False if there is no memory. `ranks` may be freed either way. */
bool gc_ranks_init(gc_ranks *ranks, int depth);
void gc_ranks_free(gc_ranks *ranks);

/** The sum of `weights` over the Xs of a rank. */
int gc_rank_weight(uint32_t rank, const int *weights);

/** The cells of the next rank that would complete a run with the two before it. */
static inline uint32_t gc_forbidden(uint32_t older, uint32_t newer) {
    return (older & newer) | (older << 1 & newer) << 1 | (older >> 1 & newer) >> 1;
}

#endif

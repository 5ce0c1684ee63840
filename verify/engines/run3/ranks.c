#include "verify/engines/run3/ranks.h"

#include <assert.h>
#include <stdlib.h>

bool gc_ranks_init(gc_ranks *ranks, int depth) {
    assert(depth >= 1 && depth <= GC_MAX_DEPTH); /* So that masks and places fit in 16 bits. */
    size_t masks = (size_t)1 << depth;
    *ranks = (gc_ranks){.depth = depth,
                        .masks = malloc(masks * sizeof *ranks->masks),
                        .index = malloc(masks * sizeof *ranks->index)};
    if (!ranks->masks || !ranks->index) return false;
    for (size_t mask = 0; mask < masks; mask++) {
        ranks->index[mask] = -1;
        if (mask & mask >> 1 & mask >> 2) continue;
        ranks->index[mask] = (int16_t)ranks->count;
        ranks->masks[ranks->count++] = (uint16_t)mask;
    }
    return true;
}

void gc_ranks_free(gc_ranks *ranks) {
    free(ranks->masks);
    free(ranks->index);
    *ranks = (gc_ranks){0};
}

int gc_rank_weight(uint32_t rank, const int *weights) {
    int sum = 0;
    for (; rank; rank &= rank - 1) sum += weights[__builtin_ctz(rank)];
    return sum;
}

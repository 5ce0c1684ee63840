#include "verify/engines/run3/lines.h"

#include <assert.h>
#include <stdlib.h>

bool gc_lines_init(gc_lines *lines, int depth) {
    assert(depth >= 1 && depth <= GC_MAX_DEPTH); /* So that masks and places fit in 16 bits. */
    size_t masks = (size_t)1 << depth;
    *lines = (gc_lines){.depth = depth,
                        .masks = malloc(masks * sizeof *lines->masks),
                        .index = malloc(masks * sizeof *lines->index)};
    if (!lines->masks || !lines->index) return false;
    for (size_t mask = 0; mask < masks; mask++) {
        lines->index[mask] = -1;
        if (mask & mask >> 1 & mask >> 2) continue;
        lines->index[mask] = (int16_t)lines->count;
        lines->masks[lines->count++] = (uint16_t)mask;
    }
    return true;
}

void gc_lines_free(gc_lines *lines) {
    free(lines->masks);
    free(lines->index);
    *lines = (gc_lines){0};
}

int gc_line_weight(uint32_t line, const int *weights) {
    int sum = 0;
    for (; line; line &= line - 1) sum += weights[__builtin_ctz(line)];
    return sum;
}

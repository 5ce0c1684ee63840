/* Lines of cells as bit masks, for the dynamic programs with run 3. */
#ifndef GC_DP_LINES_H
#define GC_DP_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GC_MAX_DEPTH = 13 };

/** Every line of `depth` cells without a run, in increasing order. */
typedef struct gc_lines {
    int depth;
    size_t count;
    uint16_t *masks;
    int16_t *index; /**< From a mask to its place in `masks`; -1 if it holds a run. */
} gc_lines;

/** False if there is no memory. `lines` may be freed either way. */
bool gc_lines_init(gc_lines *lines, int depth);
void gc_lines_free(gc_lines *lines);

/** The sum of `weights` over the Xs of a line. */
int gc_line_weight(uint32_t line, const int *weights);

/** The cells of the next line that would complete a run with the two before it. */
static inline uint32_t gc_forbidden(uint32_t older, uint32_t newer) {
    return (older & newer) | (older << 1 & newer) << 1 | (older >> 1 & newer) >> 1;
}

#endif

/* Rectangles on a board, and bounds on the Xs in them. */
#ifndef GC_CUT_H
#define GC_CUT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct gc_area {
    int row, column, length, height;
} gc_area;

/** No legal placement has more than `most` Xs in `area`. */
typedef struct gc_cut {
    gc_area area;
    int most;
} gc_cut;

static inline int gc_area_cells(gc_area area) {
    return area.length * area.height;
}

static inline bool gc_area_contains(gc_area outer, gc_area inner) {
    return outer.row <= inner.row && inner.row + inner.height <= outer.row + outer.height &&
           outer.column <= inner.column &&
           inner.column + inner.length <= outer.column + outer.length;
}

/** Half 0, the top or left one, or half 1 of two or more cells. The longer side is split at the
 *  multiple of `run` nearest its middle, so that the halves' maxima overstate the whole's the
 * least. The certificate format fixes this rule. */
static inline gc_area gc_area_half(gc_area area, int run, int half) {
    bool by_rows = area.height >= area.length;
    int *side = by_rows ? &area.height : &area.length, *start = by_rows ? &area.row : &area.column;
    int first = *side > run ? (*side + run - 1) / (2 * run) * run : *side / 2;
    *start += half ? first : 0;
    *side = half ? *side - first : first;
    return area;
}

#endif

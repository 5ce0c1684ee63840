/* Windows of a board, and bounds on the Xs in them. */
#ifndef GC_CUT_H
#define GC_CUT_H

#include "models/puzzle/board.h"

#include <gridcert/prove.h>

#include <assert.h>

/** Of a cell of a board. */
static inline bool gc_may_hold_x(char cell) {
    return cell == GC_FREE || cell == GC_X;
}

/** No legal placement has more than `most` Xs in `window`. */
typedef struct gc_cut {
    gridcert_window window;
    int most;
} gc_cut;

static inline gridcert_window gc_whole_window(const gridcert_board *board) {
    return (gridcert_window){.rows = board->height, .columns = board->length};
}

static inline int64_t gc_cells_in(gridcert_window window) {
    return window.rows * window.columns;
}

static inline bool gc_encloses(gridcert_window outer, gridcert_window inner) {
    return outer.row <= inner.row && inner.row + inner.rows <= outer.row + outer.rows &&
           outer.column <= inner.column &&
           inner.column + inner.columns <= outer.column + outer.columns;
}

/** Half 0, the top or left one, or half 1 of two or more cells. The longer side is split at the
 *  multiple of the rule's span nearest its middle, so that the halves' maxima overstate the whole's
 *  the least. Under a slider the shorter side is halved first, which keeps the lines along the
 *  longer one whole. The variables of a cell stay together until they are all that is left.
 *  The certificate format fixes this. */
static inline gridcert_window gc_half_of(gridcert_window window, const gridcert_rule *rule,
                                         int half) {
    assert(gc_cells_in(window) > 1);
    int64_t span = rule->has_slider ? 1 : rule->rows > rule->columns ? rule->rows : rule->columns;
    const int64_t depth = rule->depth && gc_cells_in(window) > rule->depth ? rule->depth : 1;
    const int64_t across = window.columns / depth;
    const bool keeps_lines = rule->has_slider && window.rows > 1 && across > 1;
    bool by_rows = keeps_lines ? window.rows <= across : window.rows >= across;
    int64_t *side = by_rows ? &window.rows : &window.columns;
    int64_t *start = by_rows ? &window.row : &window.column;
    const int64_t cells = by_rows ? window.rows : across;
    int64_t first = cells > span ? (cells + span - 1) / (2 * span) * span : cells / 2;
    if (!by_rows) first *= depth;
    *start += half ? first : 0;
    *side = half ? *side - first : first;
    return window;
}

#endif

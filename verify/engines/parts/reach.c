#include "verify/engines/parts/reach.h"

#include "models/system/constraints.h"

enum {
    /* Past both of these, panels bound a part about as well as bands would, and far sooner. */
    MOST_SWEPT_SITES = 1 << 16,
    MOST_SWEPT_WIDTH = 32
};

static bool is_sweepable(gridcert_window extent, int64_t sites) {
    return sites <= MOST_SWEPT_SITES || extent.rows <= MOST_SWEPT_WIDTH ||
           extent.columns <= MOST_SWEPT_WIDTH;
}

bool gc_is_in_sweep_reach(const gc_system *system) {
    return is_sweepable(gc_system_extent(system), system->site_count);
}

/* Whether constraints join its rows, and its columns too. */
static bool is_joined_both_ways(const gridcert_board *board) {
    bool spans_rows = board->rule->statement_count, spans_columns = spans_rows;
    for (size_t k = 0; k < board->rule->pattern_count; k++) {
        const gc_pattern *pattern = &board->rule->patterns[k];
        bool fits = pattern->rows <= board->height && pattern->columns <= board->length;
        if (!fits && !board->wrap && !board->rule->has_star) continue;
        spans_rows |= pattern->rows > 1;
        spans_columns |= pattern->columns > 1;
    }
    return spans_rows && spans_columns;
}

/* Holes can make a shape of any size fall apart; a rectangle falls only into its rows or columns.
 */
bool gc_is_whole_in_reach(const gridcert_board *board) {
    if (!gc_can_lay(board)) return false;
    if (board->cells || !is_joined_both_ways(board)) return true;
    return is_sweepable((gridcert_window){0, 0, board->height, board->length}, gc_area(board));
}

#include "verify/engines/parts/reach.h"

enum {
    /* Past both of these, panels bound a part about as well as bands would, and far sooner. */
    MOST_SWEPT_SITES = 1 << 16,
    MOST_SWEPT_WIDTH = 32,
    MOST_LAID_MEMBERS = 1 << 27
};

static bool is_sweepable(gridcert_window extent, int64_t sites) {
    return sites <= MOST_SWEPT_SITES || extent.rows <= MOST_SWEPT_WIDTH ||
           extent.columns <= MOST_SWEPT_WIDTH;
}

bool gc_is_in_sweep_reach(const gc_system *system) {
    return is_sweepable(gc_system_extent(system), system->site_count);
}

/* The patterns that can have a copy on a board. */
typedef struct fitting_patterns {
    uint64_t marks;
    bool span_rows, span_columns;
} fitting_patterns;

static fitting_patterns find_fitting(const gridcert_board *board) {
    fitting_patterns found = {0};
    for (size_t k = 0; k < board->rule->pattern_count; k++) {
        const gc_pattern *pattern = &board->rule->patterns[k];
        bool fits = pattern->rows <= board->height && pattern->columns <= board->length;
        if (!fits && !board->wrap && !board->rule->has_star) continue;
        found.marks += (uint64_t)pattern->mark_count;
        found.span_rows |= pattern->rows > 1;
        found.span_columns |= pattern->columns > 1;
    }
    return found;
}

/* At most this many cells are sites or members of sets. */
static uint64_t count_members(const gridcert_board *board) {
    return (find_fitting(board).marks + 1) * (uint64_t)(board->length * board->height);
}

/* Holes can make a shape of any size fall apart; a rectangle falls only into its rows or columns.
 */
bool gc_is_whole_in_reach(const gridcert_board *board) {
    const gridcert_window whole = {0, 0, board->height, board->length};
    if (board->length * board->height > GRIDCERT_MAX_CELLS) return false;
    if (count_members(board) > MOST_LAID_MEMBERS) return false;
    const fitting_patterns fitting = find_fitting(board);
    if (board->cells || !fitting.span_rows || !fitting.span_columns) return true;
    return is_sweepable(whole, board->length * board->height);
}

#include "models/board/runs.h"

#include "models/grid/grid.h"

/* How many cells in a line from `start`, up to `most`, are no hole, or else hold an X. */
static int64_t stretch(const gridcert_board *board, gridcert_position start, gc_direction direction,
                       int64_t most, bool xs_only) {
    int64_t k = 0;
    for (; k < most; k++) {
        char cell = gc_board_cell(board, start.row + k * direction.down,
                                  start.column + k * direction.right);
        if (xs_only ? cell != GC_X : cell == GC_HOLE) break;
    }
    return k;
}

static bool next_line(gc_runs *runs, bool xs_only) {
    const gridcert_board *board = runs->board;
    while (runs->tried / GC_DIRECTIONS < board->length * board->height) {
        gridcert_position start = gc_flat_position(board->length, runs->tried / GC_DIRECTIONS);
        gc_direction direction = gc_directions[runs->tried++ % GC_DIRECTIONS];
        if (stretch(board, start, direction, board->rule->run, xs_only) < board->rule->run)
            continue;
        runs->line = (gridcert_line){start, direction.down, direction.right, board->rule->run};
        return true;
    }
    return false;
}

bool gc_runs_next(gc_runs *runs) {
    return next_line(runs, false);
}

int64_t gc_run_cell(const gc_runs *runs, int k) {
    const gridcert_line *line = &runs->line;
    return gc_flat_index(runs->board->length, line->start.row + (int64_t)k * line->down,
                         line->start.column + (int64_t)k * line->right);
}

bool gridcert_placement_find_run(const gridcert_placement *placement, int run,
                                 gridcert_line *line) {
    gridcert_board drawn =
        GC_RUN_BOARD(placement->length, placement->height, run, (char *)placement->cells);
    gc_runs runs = {.board = &drawn};
    if (!next_line(&runs, true)) return false;
    if (line) *line = runs.line;
    return true;
}

int64_t gc_line_bound(const gridcert_board *board, gc_direction direction) {
    if (!board->cells) {
        int64_t along = direction.down ? board->height : board->length;
        return (along - along / board->rule->run) *
               (direction.down ? board->length : board->height);
    }
    int64_t bound = 0;
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0; column < board->length; column++) {
            if (gc_board_cell(board, row - direction.down, column - direction.right) != GC_HOLE)
                continue;
            int64_t cells =
                stretch(board, (gridcert_position){row, column}, direction, INT64_MAX, false);
            bound += cells - cells / board->rule->run;
        }
    return bound;
}

int64_t gc_counting_bound(const gridcert_board *board) {
    /* With run 2, each 2x2 block holds at most one X. */
    int64_t least =
        board->rule->run == 2 ? (board->length + 1) / 2 * ((board->height + 1) / 2) : INT64_MAX;
    for (int d = 0; d < (board->cells ? GC_DIRECTIONS : 2); d++) {
        int64_t bound = gc_line_bound(board, gc_directions[d]);
        if (bound < least) least = bound;
    }
    return least;
}

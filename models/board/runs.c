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

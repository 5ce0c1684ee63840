#include "models/board/sets.h"

#include <gridcert/board.h>

#include <stdlib.h>
#include <string.h>

static gridcert_placement *placement_from(int64_t length, int64_t height, const char *cells) {
    size_t size = (size_t)(length * height);
    gridcert_placement *placement = malloc(sizeof *placement + size);
    if (!placement) return NULL;
    placement->length = length;
    placement->height = height;
    if (cells)
        memcpy(placement->cells, cells, size);
    else
        memset(placement->cells, GC_FREE, size);
    return placement;
}

gridcert_placement *gc_placement_new(const gridcert_board *board) {
    return placement_from(board->length, board->height, board->cells);
}

gridcert_placement *gc_placement_copy(const gridcert_placement *placement) {
    return placement_from(placement->length, placement->height, placement->cells);
}

int64_t gc_placement_count(const gridcert_placement *placement) {
    int64_t count = 0;
    for (int64_t k = 0; k < placement->length * placement->height; k++)
        count += placement->cells[k] == GC_X;
    return count;
}

bool gridcert_placement_find_run(const gridcert_placement *placement, int run,
                                 gridcert_line *line) {
    if (gc_check_run(run, NULL)) return false;
    gridcert_board drawn = GC_RUN_BOARD(placement->length, placement->height, run, NULL);
    gc_sets full;
    if (!gc_find_full_set(&drawn, placement->cells, &full)) return false;
    const gc_mark *marks = full.pattern->marks;
    if (line)
        *line = (gridcert_line){{full.row, full.column},
                                marks[1].row - marks[0].row,
                                marks[1].column - marks[0].column,
                                run};
    return true;
}

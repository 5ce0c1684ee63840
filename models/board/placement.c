#include "models/board/board.h"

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

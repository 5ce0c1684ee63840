#include "models/base/error.h"
#include "models/puzzle/sets.h"

#include <gridcert/board.h>

#include <inttypes.h>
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
    gridcert_placement *placement = placement_from(board->length, board->height, board->cells);
    for (int64_t k = 0; placement && board->cells && k < gc_area(board); k++)
        placement->cells[k] = placement->cells[k] == GC_KEPT_EMPTY ? GC_FREE : placement->cells[k];
    return placement;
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

gridcert_status gc_placement_check_fit(const gridcert_placement *placement,
                                       const gridcert_board *board, gridcert_error *error) {
    if (placement->length != board->length || placement->height != board->height)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the drawing has %" PRId64 " columns and %" PRId64
                       " rows, but the board has %" PRId64 " and %" PRId64,
                       placement->length, placement->height, board->length, board->height);
    const int64_t size = board->length * board->height;
    if (!board->cells && !memchr(placement->cells, GC_HOLE, (size_t)size)) return GRIDCERT_OK;
    for (int64_t k = 0; k < size; k++) {
        const char given = board->cells ? board->cells[k] : GC_FREE, drawn = placement->cells[k];
        if (given == GC_FREE ? drawn != GC_HOLE
                             : drawn == (given == GC_KEPT_EMPTY ? GC_FREE : given))
            continue;
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the drawing has '%c' at (%" PRId64 ", %" PRId64
                       "), where the board has '%c'",
                       drawn, k / board->length, k % board->length, given);
    }
    return GRIDCERT_OK;
}

void gridcert_placement_free(gridcert_placement *placement) {
    free(placement);
}

int64_t gridcert_placement_length(const gridcert_placement *placement) {
    return placement->length;
}

int64_t gridcert_placement_height(const gridcert_placement *placement) {
    return placement->height;
}

int64_t gridcert_placement_count(const gridcert_placement *placement) {
    return gc_placement_count(placement);
}

const char *gridcert_placement_row(const gridcert_placement *placement, int64_t row) {
    return placement->cells + row * placement->length;
}

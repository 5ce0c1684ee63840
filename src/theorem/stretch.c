#include "src/theorem/stretch.h"

#include <string.h>

static int64_t count_block(const gridcert_placement *board, int64_t top, int64_t rows, int64_t left,
                           int64_t columns) {
    int64_t count = 0;
    for (int64_t k = 0; k < rows * columns; k++)
        count += board->cells[(top + k / columns) * board->length + left + k % columns] == GC_X;
    return count;
}

static bool is_column_seam(const gridcert_placement *board, int column, int period, int64_t gain) {
    for (int64_t row = 0; row < board->height; row++) {
        const char *cells = board->cells + row * board->length + column;
        if (memcmp(cells, cells + period, 2) != 0) return false;
    }
    return count_block(board, 0, board->height, column, period) == gain;
}

static bool is_row_seam(const gridcert_placement *board, int row, int column, int period) {
    const char *cells = board->cells + row * board->length;
    return memcmp(cells, cells + period * board->length, 2 * (size_t)board->length) == 0 &&
           2 * count_block(board, row, period, 0, board->length) == period * board->length &&
           2 * count_block(board, row, period, column, period) == period * period;
}

gc_seams gc_find_seams(const gridcert_placement *board, int period, int64_t gain, bool both) {
    for (int column = 0; column + period + 2 <= board->length; column++) {
        if (!is_column_seam(board, column, period, gain)) continue;
        if (!both) return (gc_seams){column, GC_NO_SEAM};
        for (int row = 0; row + period + 2 <= board->height; row++)
            if (is_row_seam(board, row, column, period)) return (gc_seams){column, row};
    }
    return (gc_seams){GC_NO_SEAM, GC_NO_SEAM};
}

static gridcert_placement *blank(int64_t length, int64_t height) {
    return gc_placement_new(&(gridcert_board){.length = length, .height = height});
}

gridcert_placement *gc_stretch_once(const gridcert_placement *board, int column, int period) {
    gridcert_placement *longer = blank(board->length + period, board->height);
    for (int64_t row = 0; longer && row < board->height; row++) {
        const char *from = board->cells + row * board->length;
        char *to = longer->cells + row * longer->length;
        memcpy(to, from, (size_t)column + (size_t)period);
        memcpy(to + column + period, from + column, (size_t)(board->length - column));
    }
    return longer;
}

gridcert_placement *gc_transpose(const gridcert_placement *board) {
    gridcert_placement *turned = blank(board->height, board->length);
    for (int64_t k = 0; turned && k < board->length * board->height; k++)
        turned->cells[k % board->length * board->height + k / board->length] = board->cells[k];
    return turned;
}

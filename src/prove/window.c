/* Parts of a board that has been solved. */
#include "models/board/board.h"
#include "models/support/error.h"
#include "models/support/file.h"

#include <gridcert/prove.h>
#include <gridcert/theorem.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 14 };

gridcert_status gridcert_window_check(const gridcert_board *board, gridcert_window window,
                                      int64_t most_cells, gridcert_error *error) {
    if (window.row < 0 || window.column < 0 || window.rows < 1 || window.columns < 1 ||
        window.rows > board->height - window.row || window.columns > board->length - window.column)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the window %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64
                       " is empty or not within rows 0 to %" PRId64 " and columns 0 to %" PRId64,
                       window.row, window.column, window.rows, window.columns, board->height - 1,
                       board->length - 1);
    if (window.rows * window.columns <= most_cells) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%" PRId64 " by %" PRId64 " cells are past this output's limit of %" PRId64
                   "; 'board --window ROW COL ROWS COLS' gives any part",
                   window.columns, window.rows, most_cells);
}

static gridcert_status check_source(const gridcert_board *board,
                                    const gridcert_placement *placement, gridcert_error *error) {
    if (placement ? placement->length == board->length && placement->height == board->height
                  : gc_is_classic(board))
        return GRIDCERT_OK;
    if (placement) return gc_fail(error, GRIDCERT_BAD_INPUT, "the placement is of another board");
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "past %d cells, only rectangles with run 3 have a board to show",
                   GRIDCERT_MAX_CELLS);
}

static gridcert_status read_cells(const gridcert_board *board, const gridcert_placement *placement,
                                  int64_t row, int64_t column, size_t count, char *cells,
                                  gridcert_error *error) {
    if (!placement)
        return gridcert_theorem_row(board->length, board->height, row, column, count, cells, error);
    memcpy(cells, gridcert_placement_row(placement, row) + column, count);
    return GRIDCERT_OK;
}

gridcert_status gridcert_window_write(const gridcert_board *board,
                                      const gridcert_placement *placement, gridcert_window window,
                                      FILE *stream, gridcert_error *error) {
    gridcert_status status =
        gridcert_window_check(board, window, GRIDCERT_MAX_WRITTEN_CELLS, error);
    if (!status) status = check_source(board, placement, error);
    for (int64_t row = 0; !status && row < window.rows; row++)
        for (int64_t column = 0; !status && column < window.columns; column += CHUNK) {
            char cells[CHUNK + 1];
            bool is_last = window.columns - column <= CHUNK;
            size_t count = is_last ? (size_t)(window.columns - column) : CHUNK;
            status = read_cells(board, placement, window.row + row, window.column + column, count,
                                cells, error);
            if (is_last) cells[count++] = '\n';
            if (!status && fwrite(cells, 1, count, stream) != count)
                status = gc_system_failure(error, "write", "the board");
        }
    return status;
}

gridcert_status gridcert_window_copy(const gridcert_board *board,
                                     const gridcert_placement *placement, gridcert_window window,
                                     gridcert_placement **part, gridcert_error *error) {
    *part = NULL;
    gridcert_status status = gridcert_window_check(board, window, GRIDCERT_MAX_CELLS, error);
    if (!status) status = check_source(board, placement, error);
    if (status) return status;
    gridcert_placement *copy =
        gc_placement_new(&(gridcert_board){.length = window.columns, .height = window.rows});
    if (!copy) return gc_out_of_memory(error);
    for (int64_t row = 0; !status && row < window.rows; row++)
        status = read_cells(board, placement, window.row + row, window.column,
                            (size_t)window.columns, copy->cells + row * window.columns, error);
    if (status)
        free(copy);
    else
        *part = copy;
    return status;
}

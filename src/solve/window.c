/* Parts of a board that has been solved. */
#include "models/base/file.h"
#include "verify/engines/theorem/theorem.h"

#include <gridcert/prove.h>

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

/* From the placement, if there is one. */
static void read_row(const gridcert_board *board, const gridcert_placement *placement,
                     const gc_stretch *stretch, gridcert_window part, char *cells) {
    if (placement)
        memcpy(cells, gridcert_placement_row(placement, part.row) + part.column,
               (size_t)part.columns);
    else
        gc_stretch_row(stretch, board->length, board->height, part.row, part.column,
                       (size_t)part.columns, cells);
}

static gridcert_status check_size(const gridcert_board *board, const gridcert_placement *placement,
                                  gridcert_error *error) {
    if (!placement || (placement->length == board->length && placement->height == board->height))
        return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "the placement is of another board");
}

static gridcert_status write_rows(const gridcert_board *board, const gridcert_placement *placement,
                                  const gc_stretch *stretch, gridcert_window window, FILE *stream,
                                  gridcert_error *error) {
    for (int64_t row = 0; row < window.rows; row++)
        for (int64_t column = 0; column < window.columns; column += CHUNK) {
            char cells[CHUNK + 1];
            const bool is_last = window.columns - column <= CHUNK;
            int64_t count = is_last ? window.columns - column : CHUNK;
            read_row(board, placement, stretch,
                     (gridcert_window){window.row + row, window.column + column, 1, count}, cells);
            if (is_last) cells[count++] = '\n';
            if (fwrite(cells, 1, (size_t)count, stream) != (size_t)count)
                return gc_system_failure(error, "write", "the board");
        }
    return GRIDCERT_OK;
}

gridcert_status gridcert_window_write(const gridcert_board *board,
                                      const gridcert_placement *placement, gridcert_window window,
                                      FILE *stream, gridcert_error *error) {
    GC_TRY(check_size(board, placement, error));
    GC_TRY(gridcert_window_check(board, window, GRIDCERT_MAX_WRITTEN_CELLS, error));
    const gridcert_theorem *theorem = gridcert_theorem_stored(board->rule);
    if (!placement && !gc_theorem_covers(theorem, board))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "no theorem covers the board, so it needs a placement");
    gc_stretch stretch = {0};
    if (!placement)
        GC_TRY(gc_theorem_board(theorem, board->length, board->height, &stretch, error));
    const gridcert_status status = write_rows(board, placement, &stretch, window, stream, error);
    free(stretch.stored);
    return status;
}

gridcert_status gridcert_window_copy(const gridcert_board *board, const gridcert_result *result,
                                     gridcert_window window, gridcert_placement **part,
                                     gridcert_error *error) {
    *part = NULL;
    GC_TRY(check_size(board, result->placement, error));
    GC_TRY(gridcert_window_check(board, window, GRIDCERT_MAX_CELLS, error));
    if (!result->placement &&
        !(result->stretch && gc_stretch_reaches(result->stretch, board->length, board->height)))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the result holds no such board");
    *part = gc_placement_new(&(gridcert_board){.length = window.columns, .height = window.rows});
    if (!*part) return gc_out_of_memory(error);
    for (int64_t row = 0; row < window.rows; row++)
        read_row(board, result->placement, result->stretch,
                 (gridcert_window){window.row + row, window.column, 1, window.columns},
                 (*part)->cells + row * window.columns);
    return GRIDCERT_OK;
}

/* Parts of a board that has been solved. */
#include "models/base/error.h"
#include "models/base/file.h"
#include "models/puzzle/board.h"
#include "models/puzzle/stretch.h"
#include "src/solve/prove.h"
#include "verify/engines/theorem/theorem.h"

#include <gridcert/view.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 14 };

struct gridcert_view {
    gridcert_board size; /* Only its length and height. */
    const gridcert_placement *placement;
    gc_stretch stretch; /* Owned. It gives the cells if there is no placement. */
};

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

static gridcert_status keep(gridcert_view made, gridcert_view **view, gridcert_error *error) {
    *view = malloc(sizeof **view);
    if (!*view) {
        free(made.stretch.stored);
        return gc_out_of_memory(error);
    }
    **view = made;
    return GRIDCERT_OK;
}

static gridcert_view view_of(int64_t length, int64_t height, const gridcert_placement *placement) {
    return (gridcert_view){.size = {.length = length, .height = height}, .placement = placement};
}

gridcert_status gridcert_view_of(const gridcert_placement *placement, gridcert_view **view,
                                 gridcert_error *error) {
    return keep(view_of(placement->length, placement->height, placement), view, error);
}

static gridcert_status view_theorem(const gridcert_board *board, gridcert_view **view,
                                    gridcert_error *error) {
    if (!gridcert_is_lookup(board, GRIDCERT_METHOD_THEOREM))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "no theorem covers the board, so it needs a placement");
    gridcert_view made = view_of(board->length, board->height, NULL);
    GC_TRY(gc_theorem_board(gridcert_board_theorem(board), board->length, board->height,
                            &made.stretch, error));
    return keep(made, view, error);
}

gridcert_status gridcert_view_prove(const gridcert_board *board, gridcert_goal goal,
                                    const gridcert_options *options,
                                    const gridcert_settings *settings, gridcert_result *result,
                                    gridcert_view **view, gridcert_error *error) {
    *view = NULL;
    gridcert_view made = view_of(board->length, board->height, NULL);
    gridcert_settings asking = settings ? *settings : (gridcert_settings){0};
    asking.stretch = &made.stretch;
    gridcert_status status = gridcert_prove_with(board, goal, options, &asking, result, error);
    if (status && status != GRIDCERT_UNDECIDED) {
        free(made.stretch.stored);
        return status;
    }
    made.placement = result->placement;
    if (made.placement || made.stretch.stored)
        GC_TRY(keep(made, view, error));
    else if (!status && gridcert_is_lookup(board, GRIDCERT_METHOD_THEOREM))
        return view_theorem(board, view, error);
    return status;
}

void gridcert_view_free(gridcert_view *view) {
    if (view) free(view->stretch.stored);
    free(view);
}

static void read_row(const gridcert_view *view, int64_t row, int64_t column, size_t count,
                     char *cells) {
    if (view->placement)
        memcpy(cells, gridcert_placement_row(view->placement, row) + column, count);
    else
        gc_stretch_row(&view->stretch, view->size.length, view->size.height, row, column, count,
                       cells);
}

gridcert_status gridcert_view_read(const gridcert_view *view, gridcert_window window, char *cells,
                                   gridcert_error *error) {
    GC_TRY(gridcert_window_check(&view->size, window, INT64_MAX, error));
    for (int64_t row = 0; row < window.rows; row++)
        read_row(view, window.row + row, window.column, (size_t)window.columns,
                 cells + row * window.columns);
    return GRIDCERT_OK;
}

gridcert_status gridcert_view_write(const gridcert_view *view, gridcert_window window,
                                    const gridcert_options *options, FILE *stream,
                                    gridcert_error *error) {
    GC_TRY(gridcert_window_check(&view->size, window, GRIDCERT_MAX_WRITTEN_CELLS, error));
    const gc_budget budget = gc_budget_for_text(options);
    size_t unpolled = 0;
    for (int64_t row = 0; row < window.rows; row++)
        for (int64_t column = 0; column < window.columns; column += CHUNK) {
            char cells[CHUNK + 1];
            bool is_last = window.columns - column <= CHUNK;
            size_t count = is_last ? (size_t)(window.columns - column) : CHUNK;
            read_row(view, window.row + row, window.column + column, count, cells);
            if (is_last) cells[count++] = '\n';
            if (fwrite(cells, 1, count, stream) != count)
                return gc_system_failure(error, "write", "the board");
            if ((unpolled += count) < CHUNK) continue;
            unpolled = 0;
            bool is_done = is_last && row == window.rows - 1;
            if (!is_done && gc_budget_poll(&budget, error))
                return gc_fail(error, GRIDCERT_UNDECIDED,
                               "the board is cut off in row %" PRId64 ": %s", window.row + row,
                               error ? error->message : "");
        }
    return GRIDCERT_OK;
}

gridcert_status gridcert_view_copy(const gridcert_view *view, gridcert_window window,
                                   gridcert_placement **part, gridcert_error *error) {
    *part = NULL;
    GC_TRY(gridcert_window_check(&view->size, window, GRIDCERT_MAX_CELLS, error));
    *part = gc_placement_new(&(gridcert_board){.length = window.columns, .height = window.rows});
    if (!*part) return gc_out_of_memory(error);
    return gridcert_view_read(view, window, (*part)->cells, error);
}

/* A NULL placement stands for the theorem's. */
static gridcert_status open_view(const gridcert_board *board, const gridcert_placement *placement,
                                 gridcert_view **view, gridcert_error *error) {
    if (placement && (placement->length != board->length || placement->height != board->height))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the placement is of another board");
    return placement ? gridcert_view_of(placement, view, error) : view_theorem(board, view, error);
}

gridcert_status gridcert_window_write(const gridcert_board *board,
                                      const gridcert_placement *placement, gridcert_window window,
                                      FILE *stream, gridcert_error *error) {
    gridcert_view *view;
    GC_TRY(open_view(board, placement, &view, error));
    gridcert_status status = gridcert_view_write(view, window, NULL, stream, error);
    gridcert_view_free(view);
    return status;
}

gridcert_status gridcert_window_copy(const gridcert_board *board,
                                     const gridcert_placement *placement, gridcert_window window,
                                     gridcert_placement **part, gridcert_error *error) {
    *part = NULL;
    gridcert_view *view;
    GC_TRY(open_view(board, placement, &view, error));
    gridcert_status status = gridcert_view_copy(view, window, part, error);
    gridcert_view_free(view);
    return status;
}

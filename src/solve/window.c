/* Parts of a board that has been solved. */
#include "models/base/error.h"
#include "models/puzzle/normal.h"
#include "src/solve/view.h"
#include "verify/engines/theorem/theorem.h"

#include <gridcert/prove.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

static gridcert_status open_view(const gridcert_board *board, const gridcert_result *result,
                                 gridcert_window window, gc_view *view, gridcert_error *error) {
    const gridcert_placement *placement = result->placement;
    if (placement && (placement->length != board->length || placement->height != board->height))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the placement is of another board");
    if (!placement &&
        !(result->stretch && gc_stretch_reaches(result->stretch, board->length, board->height)))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the result holds no such board");
    *view = (gc_view){board, placement, result->stretch, window};
    return GRIDCERT_OK;
}

gridcert_status gridcert_result_write(const gridcert_board *board, const gridcert_result *result,
                                      gridcert_window window, gridcert_notation notation,
                                      const gridcert_options *options, FILE *stream,
                                      gridcert_error *error) {
    GC_TRY(gridcert_window_check(board, window, GRIDCERT_MAX_WRITTEN_CELLS, error));
    GC_TRY(gc_check_notation(board, window, notation, error));
    if (!result) return GRIDCERT_OK;
    gc_view view;
    GC_TRY(open_view(board, result, window, &view, error));
    const gc_budget budget = gc_budget_for_text(options);
    return gc_view_write(&view, notation, &budget, stream, error);
}

/* A theorem is about the normal form, which other rules may share. */
static gridcert_status find_stored(const gridcert_board *normal, gc_stretch *stretch,
                                   gridcert_error *error) {
    const gridcert_theorem *theorem = gc_theorem_of_board(normal, NULL);
    if (!gc_theorem_covers(theorem, normal))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "no theorem covers the board, so it needs a placement");
    GC_TRY(gc_theorem_board(theorem, normal->length, normal->height, stretch, error));
    gridcert_placement *stored = stretch->stored;
    gc_restate_cells(normal, 0, stored->cells, stored->length * stored->height);
    return GRIDCERT_OK;
}

gridcert_status gridcert_window_write(const gridcert_board *board,
                                      const gridcert_placement *placement, gridcert_window window,
                                      FILE *stream, gridcert_error *error) {
    gc_stretch stretch = {0};
    gridcert_status status = GRIDCERT_OK;
    if (!placement) {
        const gc_budget budget = gc_budget_for_text(NULL);
        gc_normal normal;
        status = gc_normal_open(&normal, board, &budget, error);
        if (!status) status = find_stored(&normal.board, &stretch, error);
        gc_normal_close(&normal);
    }
    const gridcert_result result = {.placement = (gridcert_placement *)placement,
                                    .stretch = &stretch};
    if (!status)
        status = gridcert_result_write(board, &result, window, GRIDCERT_NOTATION_TEXT, NULL, stream,
                                       error);
    free(stretch.stored);
    return status;
}

gridcert_status gridcert_window_copy(const gridcert_board *board, const gridcert_result *result,
                                     gridcert_window window, gridcert_placement **part,
                                     gridcert_error *error) {
    *part = NULL;
    GC_TRY(gridcert_window_check(board, window, GRIDCERT_MAX_CELLS, error));
    gc_view view;
    GC_TRY(open_view(board, result, window, &view, error));
    const int32_t *tiles = view.placement ? view.placement->tiles : NULL;
    *part = gc_placement_blank(window.columns, window.rows, tiles);
    if (!*part) return gc_out_of_memory(error);
    for (int64_t row = 0; row < window.rows; row++)
        gc_view_read(&view, row, 0, window.columns, (*part)->cells + row * window.columns);
    for (int64_t row = 0; tiles && row < window.rows; row++)
        memcpy((*part)->tiles + row * window.columns,
               tiles + (window.row + row) * board->length + window.column,
               (size_t)window.columns * sizeof *tiles);
    if (tiles && !gc_renumber_tiles(*part, gc_area(board))) {
        free(*part);
        *part = NULL;
        return gc_out_of_memory(error);
    }
    return GRIDCERT_OK;
}

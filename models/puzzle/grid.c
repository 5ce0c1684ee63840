#include "models/puzzle/grid.h"

#include "models/base/error.h"

#include <inttypes.h>

/* Sets `cells` to the number in all the rows of a jagged grid. */
static gridcert_status check_grid(const gridcert_grid *grid, int64_t *cells,
                                  gridcert_error *error) {
    *cells = 0;
    if (!grid->widths && grid->width < 1)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the width must be at least 1, not %" PRId64,
                       grid->width);
    for (size_t row = 0; grid->widths && row < grid->rows; row++) {
        if (grid->widths[row] < 0)
            return gc_fail(error, GRIDCERT_BAD_INPUT, "row %zu has the negative width %" PRId64,
                           row, grid->widths[row]);
        if (__builtin_add_overflow(*cells, grid->widths[row], cells))
            return gc_fail(error, GRIDCERT_BAD_INPUT, "the rows hold more than %" PRId64 " cells",
                           INT64_MAX);
    }
    return GRIDCERT_OK;
}

gridcert_status gridcert_grid_index(const gridcert_grid *grid, gridcert_position position,
                                    int64_t *index, gridcert_error *error) {
    int64_t row = position.row, column = position.column, cells;
    GC_TRY(check_grid(grid, &cells, error));
    if (row < 0 || (grid->widths && (uint64_t)row >= grid->rows))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the grid has no row %" PRId64, row);
    int64_t width = grid->widths ? grid->widths[row] : grid->width;
    if (column < 0 || column >= width)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "row %" PRId64 " has %" PRId64 " cells, so it has no column %" PRId64, row,
                       width, column);
    if (!grid->widths && row > (INT64_MAX - column) / width)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the index of row %" PRId64 ", column %" PRId64 " is past %" PRId64, row,
                       column, INT64_MAX);
    *index = grid->widths ? column : gc_flat_index(width, row, column);
    while (grid->widths && row > 0) *index += grid->widths[--row];
    return GRIDCERT_OK;
}

gridcert_status gridcert_grid_position(const gridcert_grid *grid, int64_t index,
                                       gridcert_position *position, gridcert_error *error) {
    int64_t cells;
    GC_TRY(check_grid(grid, &cells, error));
    if (index < 0) return gc_fail(error, GRIDCERT_BAD_INPUT, "no index is %" PRId64, index);
    if (grid->widths && index >= cells)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the grid has %" PRId64 " cells, so it has no index %" PRId64, cells, index);
    *position = grid->widths ? (gridcert_position){0, index} : gc_flat_position(grid->width, index);
    while (grid->widths && position->column >= grid->widths[position->row])
        position->column -= grid->widths[position->row++];
    return GRIDCERT_OK;
}

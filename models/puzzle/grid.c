#include "models/puzzle/grid.h"

#include "models/base/error.h"

#include <inttypes.h>
#include <stdlib.h>

struct gridcert_grid {
    int64_t width; /* 0 if the grid is jagged. */
    int64_t rows;
    int64_t starts[]; /* Of each row of a jagged grid, and then the number of cells. */
};

gridcert_status gridcert_grid_flat(int64_t width, gridcert_grid **grid, gridcert_error *error) {
    *grid = NULL;
    if (width < 1)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the width must be at least 1, not %" PRId64,
                       width);
    *grid = calloc(1, sizeof **grid);
    if (!*grid) return gc_out_of_memory(error);
    (*grid)->width = width;
    return GRIDCERT_OK;
}

gridcert_status gridcert_grid_jagged(const int64_t *widths, size_t rows, gridcert_grid **grid,
                                     gridcert_error *error) {
    *grid = NULL;
    int64_t cells = 0;
    for (size_t row = 0; row < rows; row++) {
        if (widths[row] < 0)
            return gc_fail(error, GRIDCERT_BAD_INPUT, "row %zu has the negative width %" PRId64,
                           row, widths[row]);
        if (__builtin_add_overflow(cells, widths[row], &cells))
            return gc_fail(error, GRIDCERT_BAD_INPUT, "the rows hold more than %" PRId64 " cells",
                           INT64_MAX);
    }
    gridcert_grid *made = calloc(1, sizeof *made + (rows + 1) * sizeof *made->starts);
    if (!made) return gc_out_of_memory(error);
    made->rows = (int64_t)rows;
    for (size_t row = 0; row < rows; row++) made->starts[row + 1] = made->starts[row] + widths[row];
    *grid = made;
    return GRIDCERT_OK;
}

void gridcert_grid_free(gridcert_grid *grid) {
    free(grid);
}

gridcert_status gridcert_grid_index(const gridcert_grid *grid, gridcert_position position,
                                    int64_t *index, gridcert_error *error) {
    int64_t row = position.row, column = position.column;
    if (row < 0 || (!grid->width && row >= grid->rows))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the grid has no row %" PRId64, row);
    int64_t width = grid->width ? grid->width : grid->starts[row + 1] - grid->starts[row];
    if (column < 0 || column >= width)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "row %" PRId64 " has %" PRId64 " cells, so it has no column %" PRId64, row,
                       width, column);
    if (grid->width && row > (INT64_MAX - column) / width)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the index of row %" PRId64 ", column %" PRId64 " is past %" PRId64, row,
                       column, INT64_MAX);
    *index = grid->width ? gc_flat_index(width, row, column) : grid->starts[row] + column;
    return GRIDCERT_OK;
}

gridcert_status gridcert_grid_position(const gridcert_grid *grid, int64_t index,
                                       gridcert_position *position, gridcert_error *error) {
    if (index < 0) return gc_fail(error, GRIDCERT_BAD_INPUT, "no index is %" PRId64, index);
    if (grid->width) {
        *position = gc_flat_position(grid->width, index);
        return GRIDCERT_OK;
    }
    if (index >= grid->starts[grid->rows])
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the grid has %" PRId64 " cells, so it has no index %" PRId64,
                       grid->starts[grid->rows], index);
    /* The last row that starts at or before the index, which passes over empty rows. */
    int64_t row = 0;
    for (int64_t past = grid->rows; past - row > 1;) {
        int64_t middle = row + (past - row) / 2;
        if (grid->starts[middle] <= index)
            row = middle;
        else
            past = middle;
    }
    *position = (gridcert_position){row, index - grid->starts[row]};
    return GRIDCERT_OK;
}

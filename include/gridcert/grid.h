/* Numbering the cells of a grid row by row from 0, both ways, in 64 bits. */
#ifndef GRIDCERT_GRID_H
#define GRIDCERT_GRID_H

#include <gridcert/status.h>

#include <stddef.h>
#include <stdint.h>

/** If `widths` is given, `rows` rows with those widths, which may be 0. Or else rows of `width`
 *  cells, as many as 63 bits can number. */
typedef struct gridcert_grid {
    int64_t width;
    const int64_t *widths;
    size_t rows;
} gridcert_grid;

typedef struct gridcert_position {
    int64_t row, column;
} gridcert_position;

/** Time is linear in `rows`. A position off the grid is GRIDCERT_BAD_INPUT. */
GRIDCERT_API gridcert_status gridcert_grid_index(const gridcert_grid *grid,
                                                 gridcert_position position, int64_t *index,
                                                 gridcert_error *error);

/** The same the other way. */
GRIDCERT_API gridcert_status gridcert_grid_position(const gridcert_grid *grid, int64_t index,
                                                    gridcert_position *position,
                                                    gridcert_error *error);

#endif

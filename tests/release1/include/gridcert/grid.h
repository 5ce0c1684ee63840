/* Numbering the cells of a grid row by row from 0, both ways, in 64 bits. */
#ifndef GRIDCERT_GRID_H
#define GRIDCERT_GRID_H

#include <gridcert/status.h>

#include <stddef.h>
#include <stdint.h>

typedef struct gridcert_grid gridcert_grid;

typedef struct gridcert_position {
    int64_t row, column;
} gridcert_position;

/** A grid whose rows, as many as 63 bits can number, all have `width` cells. */
GRIDCERT_API gridcert_status gridcert_grid_flat(int64_t width, gridcert_grid **grid,
                                                gridcert_error *error);

/** A grid of `rows` rows with these widths, which may be 0. It keeps no pointer to them. */
GRIDCERT_API gridcert_status gridcert_grid_jagged(const int64_t *widths, size_t rows,
                                                  gridcert_grid **grid, gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_grid_free(gridcert_grid *grid);

/** Constant time. A position off the grid is GRIDCERT_BAD_INPUT. */
GRIDCERT_API gridcert_status gridcert_grid_index(const gridcert_grid *grid,
                                                 gridcert_position position, int64_t *index,
                                                 gridcert_error *error);

/** Time is logarithmic in the rows. An index off the grid is GRIDCERT_BAD_INPUT. */
GRIDCERT_API gridcert_status gridcert_grid_position(const gridcert_grid *grid, int64_t index,
                                                    gridcert_position *position,
                                                    gridcert_error *error);

#endif

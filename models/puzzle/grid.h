/* The mapping that numbers SAT variables, ILP columns and matrix vertices. These are its unchecked
 * forms for inner loops; <gridcert/grid.h> has the checked and the jagged ones. */
#ifndef GC_GRID_H
#define GC_GRID_H

#include <gridcert/grid.h>

static inline int64_t gc_flat_index(int64_t width, int64_t row, int64_t column) {
    return row * width + column;
}

static inline gridcert_position gc_flat_position(int64_t width, int64_t index) {
    return (gridcert_position){index / width, index % width};
}

#endif

/* A window of a solved board, however large, and its text in each notation. */
#ifndef GC_SOLVE_VIEW_H
#define GC_SOLVE_VIEW_H

#include "models/base/budget.h"
#include "models/puzzle/stretch.h"

#include <gridcert/prove.h>

typedef struct gc_view {
    const gridcert_board *board;
    const gridcert_placement *placement; /**< Of the whole board; or NULL, to read `stretch`. */
    const gc_stretch *stretch;
    gridcert_window window;
} gc_view;

/** Copies `count` cells of a row. The row and the column count from the window's corner. */
void gc_view_read(const gc_view *view, int64_t row, int64_t column, int64_t count, char *cells);

/** GRIDCERT_BAD_INPUT unless the notation can say what is in the window. */
gridcert_status gc_check_notation(const gridcert_board *board, gridcert_window window,
                                  gridcert_notation notation, gridcert_error *error);

/** In constant memory. The notation has passed that check. */
gridcert_status gc_view_write(const gc_view *view, gridcert_notation notation,
                              const gc_budget *budget, FILE *stream, gridcert_error *error);

#endif

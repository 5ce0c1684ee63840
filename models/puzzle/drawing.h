/* Reading the rows of a shape, or of a board that a user has filled in. */
#ifndef GC_DRAWING_H
#define GC_DRAWING_H

#include "models/base/budget.h"
#include "models/puzzle/board.h"

#include <stddef.h>

/** A shape has only pieces, `_`, `.` and `#`. A placement may use the other marks that boards are
 * posted with, which in a shape might mean anything. */
typedef enum gc_drawing_kind { GC_DRAWN_SHAPE, GC_DRAWN_PLACEMENT } gc_drawing_kind;

/** What a drawing is read as. */
typedef struct gc_drawing_use {
    gc_drawing_kind kind;
    gridcert_lattice lattice;
    const gridcert_board *board; /**< The one that a placement is laid on. May be NULL. */
    const gridcert_rule *rule;   /**< Its letters count if it has a depth. May be NULL. */
} gc_drawing_use;

typedef struct gc_drawing {
    gridcert_placement *placement; /**< The caller frees it. NULL after a failure. */
    int64_t first_line, last_line;
} gc_drawing;

gridcert_status gc_drawing_parse(const char *text, size_t size, const char *name,
                                 gc_drawing_use use, gc_drawing *drawing, gridcert_error *error);
gridcert_status gc_drawing_load(const char *path, gc_drawing_use use, const gc_budget *budget,
                                gc_drawing *drawing, gridcert_error *error);

/** The line of a row; or of the first row, where rows and lines do not keep step. */
int64_t gc_drawing_line(const gc_drawing *drawing, int64_t row);

#endif

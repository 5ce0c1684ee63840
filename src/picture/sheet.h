/* The one drawer of cells as SVG: figures side by side, under a caption and over a legend. */
#ifndef GC_SHEET_H
#define GC_SHEET_H

#include "models/base/array.h"
#include "models/puzzle/board.h"

#include <gridcert/board.h>

/** A figure's cells are those of a placement, the marks of a pattern, and these. */
enum { GC_REQUIRED_X = 'R', GC_MARKED_X = '!' };

enum { GC_LEFT_EDGE = 1, GC_RIGHT_EDGE = 2, GC_TOP_EDGE = 4, GC_BOTTOM_EDGE = 8 };

/** All zeros is an empty sheet. */
typedef struct gc_sheet {
    GC_ARRAY(gridcert_placement *) figures; /**< The sheet owns them. */
    unsigned joined_edges;                  /**< Of every figure. */
    bool is_small;              /**< Whether even a lone figure has the small cells of many. */
    const char *caption;        /**< May be NULL. */
    const gridcert_run *struck; /**< In the first figure. May be NULL. */
} gc_sheet;

/** Adds a figure of empty cells, for the caller to fill in. NULL if there is no memory. */
gridcert_placement *gc_sheet_add(gc_sheet *sheet, int64_t length, int64_t height);

/** The sheet must have a figure. */
gridcert_status gc_sheet_write(const gc_sheet *sheet, const char *path, gridcert_error *error);

void gc_sheet_release(gc_sheet *sheet);

#endif

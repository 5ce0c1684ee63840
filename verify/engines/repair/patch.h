/* A window of a filling, as a puzzle of its own: the cells around it stay as they are. */
#ifndef GC_PATCH_H
#define GC_PATCH_H

#include "models/base/array.h"
#include "models/base/budget.h"
#include "models/puzzle/stretch.h"
#include "models/system/system.h"

#include <gridcert/prove.h>

/** A board being filled in. Where it has seams, the cells that those make equal are tied: they
 *  change together, and a cell of a block that repeats is worth more than the others. */
typedef struct gc_canvas {
    const gridcert_board *board;
    gc_stretch filling;
} gc_canvas;

/** All zeros is a patch that is ready to be read; its memory serves from one window to the next. */
typedef struct gc_patch {
    gridcert_window window;
    gc_system system; /**< A site for each free cell, or each group of tied ones. */
    GC_ARRAY(bool) is_x;
    GC_ARRAY(gc_site) sites;
    GC_ARRAY(int32_t) starts, members;
    GC_ARRAY(int32_t) site_of; /**< By cell of the window; negative if the cell is not free. */
} gc_patch;

/** Reads `window`, which may hang over an edge that wraps, and is widened to hold all of any seam
 *  that it meets. The canvas need not be legal, and is left as it was. */
gridcert_status gc_patch_read(gc_patch *patch, gc_canvas *canvas, gridcert_window window,
                              const gc_budget *budget, gridcert_error *error);

/** About the steps that reading such a window takes. */
uint64_t gc_patch_work(const gridcert_board *board, gridcert_window window);

/** Sets `is_x` afresh, from a canvas that has changed only inside the window. */
void gc_patch_refresh(gc_patch *patch, const gc_canvas *canvas);

/** The worth of `is_x`. */
int64_t gc_patch_worth(const gc_patch *patch);

/** Copies `is_x` to the canvas. */
void gc_patch_write(const gc_patch *patch, gc_canvas *canvas);

void gc_patch_release(gc_patch *patch);

#endif

/* A board being filled in. It is legal between any two calls. */
#ifndef GC_CANVAS_H
#define GC_CANVAS_H

#include "src/propose/crystal.h"

/** Bits of a cell. A hole is locked and empty; a required X is locked and marked. */
enum { GC_MARKED = 1, GC_LOCKED = 2 };

/** A rim of holes this deep surrounds the board, so that looking past its edge needs no test. */
enum { GC_RIM = 2 };

typedef struct gc_canvas {
    const gridcert_board *board;
    ptrdiff_t stride;
    size_t size;
    unsigned char *memory, *cells; /**< Cell (r, c) is `cells[r * stride + c]`. */
    int64_t count;                 /**< Of marked cells. */
} gc_canvas;

/** A rectangle of cells on the board. */
typedef struct gc_region {
    int64_t row, column, rows, columns;
} gc_region;

/** The bytes that a canvas for this board takes. */
size_t gc_canvas_size(const gridcert_board *board);

/** Makes a canvas that holds the required Xs. False if there is no memory. */
bool gc_canvas_start(gc_canvas *canvas, const gridcert_board *board);
void gc_canvas_release(gc_canvas *canvas);

/** Both must belong to one board. */
void gc_canvas_copy(gc_canvas *to, const gc_canvas *from);

/** Starts afresh with as much of the pattern as the board allows, then adds every X that fits. */
void gc_canvas_lay(gc_canvas *canvas, const gc_crystal *pattern);

/** NULL if there is no memory. */
gridcert_placement *gc_canvas_placement(const gc_canvas *canvas);

/** Marks or empties a cell that is not locked. */
static inline void gc_canvas_set(gc_canvas *canvas, unsigned char *cell, bool marked) {
    canvas->count += marked - *cell;
    *cell = marked;
}

#endif

/* The one drawer of cells as SVG. In a figure, the centres of neighbours are one unit apart. */
#ifndef GC_FIGURE_H
#define GC_FIGURE_H

#include "models/base/array.h"
#include "models/puzzle/board.h"

#include <stdio.h>
#include <string.h>

/** A figure's cells are those of a placement, the marks of a pattern, and these. */
enum {
    GC_REQUIRED_X = 'R',
    GC_KEPT_CELL = 'K', /**< One that a shape keeps empty. */
    GC_OUTSIDE = 'O',
    GC_MARKED_X = '!',
    GC_MARKED_EMPTY = '?',
    GC_MARKED_OUTSIDE = '@',
    /* The figure's `letters` say more of these three. */
    GC_LETTER = '&',
    GC_REQUIRED_LETTER = '$',
    GC_MARKED_LETTER = '%'
};

#define GC_RED "#e8231a"
#define GC_SIGHT_COLOUR "#f0a500"

typedef struct gc_cell_kind {
    char cell;
    const char *colour; /**< NULL for that of its letter. */
    const char *glyph;  /**< A path from 0.2 left of the cell's centre and 0.2 above; or NULL. */
    const char *legend; /**< May be NULL. */
    bool is_fault;      /**< Whether it marks what makes a board illegal. */
} gc_cell_kind;

enum { GC_CELL_KINDS = 14 };

extern const gc_cell_kind gc_cell_kinds[GC_CELL_KINDS];

/** Lengths in a figure are counted in these parts of a unit. */
enum { GC_FIGURE_UNIT = 1000 };

typedef struct gc_point {
    int64_t x, y;
} gc_point;

typedef struct gc_figure {
    gridcert_placement *cells;
    gridcert_placement *letters; /**< Under several pieces or tiles, those; or else NULL. */
    gridcert_wrap wrap;          /**< The edges past which a tile may go on. */
    gridcert_lattice lattice;
    gridcert_run struck;                /**< On squares. Its length is 0 if there is none. */
    GC_ARRAY(gridcert_position) ringed; /**< Cells that are in sight. */
    char label[GRIDCERT_STATEMENT_SIZE];
} gc_figure;

/** Puts a piece in a cell of a figure that has `letters`, or with a number a tile. */
void gc_figure_put(const gc_figure *figure, gridcert_position at, char letter, int64_t tile);

/** Its width and height. Missing hexagons take no room. */
gc_point gc_figure_size(const gc_figure *figure);

/** Glyphs and borders are drawn only if it `is_detailed`. */
void gc_figure_draw(const gc_figure *figure, bool is_detailed, FILE *stream);

static inline bool gc_figure_has(const gc_figure *figure, char cell) {
    const gridcert_placement *cells = figure->cells;
    return memchr(cells->cells, cell, (size_t)(cells->length * cells->height));
}

#endif

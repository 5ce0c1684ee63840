/* The rows of a drawing, freed from the notation that they came in: plain lines, a spreadsheet's
 * fields, a table with bars, nested lists, hexagons, or Life's plaintext and RLE. */
#ifndef GC_SKETCH_H
#define GC_SKETCH_H

#include "models/base/array.h"
#include "models/base/row.h"

#include <gridcert/board.h>

enum { GC_SKETCH_MAX_LINE = 4 * GRIDCERT_MAX_CELLS, GC_SKETCH_MAX_BLANK_LINES = 1 << 21 };

/** The caller sets the members up to `is_life`, and zeroes the rest. */
typedef struct gc_sketch {
    gc_reader *reader;
    const gc_alphabet *alphabet;
    gridcert_lattice lattice;
    bool may_be_rle;
    /** Whether it is one of Life's files, which leave out the empty cells at the ends of rows. A
     * `!` comment or an RLE header sets it. */
    bool is_life;

    gc_notation notation;
    gc_buffer rows;           /**< The cells as they were written. Each row ends in a line end. */
    GC_ARRAY(int32_t) starts; /**< On hexagons, the column of each row's first cell. */
    int64_t left;             /**< The least of those. */
    int64_t length, height;
    int64_t first_line, last_line; /**< Of the first row and of the last. */
    bool is_jagged;
    /** A second row `|-|-|`, which was left out: it is Markdown's ruling, unless `-` is a cell. */
    int64_t short_ruling_line;
    int64_t skipped_hexagon_line; /**< The first with blanks in place of a hexagon, or 0. */
} gc_sketch;

/** Reads the text, which must have a row. Release the sketch whatever the status. */
gridcert_status gc_sketch_read(gc_sketch *sketch, gridcert_error *error);

void gc_sketch_release(gc_sketch *sketch);

/* For the reader of each notation. */

/** Whether a drawing of this size is within the limits of cells and of memory. */
gridcert_status gc_sketch_afford(const gc_sketch *sketch, int64_t length, int64_t height,
                                 gridcert_error *error);

/** `start` is the column of its first cell, which on squares is 0. */
gridcert_status gc_sketch_add_row(gc_sketch *sketch, const gc_buffer *row, int64_t start,
                                  gridcert_error *error);

gridcert_status gc_sketch_refuse_blank_lines(const gc_sketch *sketch, gridcert_error *error);

#endif

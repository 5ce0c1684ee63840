/* The rows of a drawing, freed from the notation that they came in: plain lines, a spreadsheet's
 * fields, a table with bars, nested lists or Life's plaintext. */
#ifndef GC_SKETCH_H
#define GC_SKETCH_H

#include "models/base/row.h"

/** The caller sets the first two members, zeroes the rest, and frees `rows` whatever the status. */
typedef struct gc_sketch {
    gc_reader *reader;
    const gc_alphabet *alphabet;
    gc_notation notation;
    gc_buffer rows; /**< The cells as they were written. Each row ends in a line end. */
    int64_t length, height;
    int64_t first_line, last_line; /**< Of the first row and of the last. */
    bool is_jagged;
    bool is_plaintext; /**< Whether it had a `!` comment, so that short rows end in empty cells. */
    /** A second row `|-|-|`, which was left out: it is Markdown's ruling, unless `-` is a cell. */
    int64_t short_ruling_line;
} gc_sketch;

/** Reads all that is left of the text, which must have a row. */
gridcert_status gc_sketch_read(gc_sketch *sketch, gridcert_error *error);

#endif

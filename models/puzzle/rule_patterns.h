/* The drawings of a rule file. They are kept as they stand until the file has ended, since any line
 * may give the lattice. */
#ifndef GC_RULE_PATTERNS_H
#define GC_RULE_PATTERNS_H

#include "models/base/array.h"
#include "models/base/reader.h"
#include "models/puzzle/rule.h"

/** A line of a drawing; or with a `tile`, the line that starts one. */
typedef struct gc_drawn_line {
    int64_t number;
    char tile;
} gc_drawn_line;

/** Starts as all zeros, but for `letters`. */
typedef struct gc_drawings {
    int letters;    /**< The contents that are declared. */
    gc_buffer text; /**< The rows and the lines between drawings, each with a terminator. */
    GC_ARRAY(gc_drawn_line) lines;
    int rows; /**< Of the last drawing, so far. */
    size_t count;
    GC_ARRAY(gc_pattern) patterns, tiles;
} gc_drawings;

/** Whether a line has only marks and space. */
bool gc_drawings_would_take(const gc_drawings *self, const char *line);

/** Takes the reader's current line, which makes the next drawing a tile. */
gridcert_status gc_drawings_start_tile(gc_drawings *self, const gc_reader *reader, char letter,
                                       gridcert_error *error);

/** Takes the reader's current line, which has no keyword. It refuses at once what no lattice would
 * allow. */
gridcert_status gc_drawings_add(gc_drawings *self, const gc_reader *reader, gc_buffer *line,
                                gridcert_error *error);

/** Fills in `patterns` and `tiles`. The reader, which has ended, serves for messages. */
gridcert_status gc_drawings_read(gc_drawings *drawings, gridcert_lattice lattice, gc_reader *reader,
                                 gridcert_error *error);

void gc_drawings_release(gc_drawings *drawings);

#endif

/* The drawings of a rule file. They are kept as they stand until the file has ended, since any line
 * may give the lattice. */
#ifndef GC_RULE_PATTERNS_H
#define GC_RULE_PATTERNS_H

#include "models/base/array.h"
#include "models/base/reader.h"
#include "models/puzzle/rule.h"

/** Starts as all zeros. */
typedef struct gc_drawings {
    gc_buffer text; /**< The rows and the lines between drawings, each with a terminator. */
    GC_ARRAY(int64_t) lines; /**< Their numbers. */
    int rows;                /**< Of the last drawing, so far. */
    size_t count;

    GC_ARRAY(gc_pattern) patterns;
} gc_drawings;

/** Takes the reader's current line, which has no keyword. It refuses at once what no lattice would
 * allow. */
gridcert_status gc_drawings_add(gc_drawings *self, const gc_reader *reader, gc_buffer *line,
                                gridcert_error *error);

/** Fills in `patterns`. The reader, which has ended, serves for messages. */
gridcert_status gc_drawings_read(gc_drawings *drawings, gridcert_lattice lattice, gc_reader *reader,
                                 gridcert_error *error);

void gc_drawings_release(gc_drawings *drawings);

#endif

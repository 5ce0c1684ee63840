/* One drawn row of a shape, a board or a pattern, as people type it. */
#ifndef GC_ROW_H
#define GC_ROW_H

#include "models/support/reader.h"

#include <limits.h>

/** What may stand between cells, as an editor or a spreadsheet leaves them. */
#define GC_ROW_GAPS " \t,;\f"

typedef struct gc_alphabet {
    const char *cells;  /**< The characters that are cells. `x` is read as `X`. */
    const char *advice; /**< Ends the message on any other character. */
    const char *filler; /**< What to write in place of uneven space. */
} gc_alphabet;

/** The space that the rows of one drawing have had so far. Starts as all zeros. */
typedef struct gc_spacing {
    bool has_indent, has_gap;
    size_t indent, gap;
    unsigned char roles[UCHAR_MAX + 1]; /* Of each byte, once a row has been read. */
} gc_spacing;

/** Leaves only the cells in `line`, which is the reader's current one. Rows may be indented and
 *  cells quoted or set apart, but only evenly, since other space might stand for a missing cell. */
gridcert_status gc_row_pack(const gc_reader *reader, const gc_alphabet *alphabet,
                            gc_spacing *spacing, gc_buffer *line, gridcert_error *error);

#endif

/* One drawn row of a shape, a board or a pattern, as people type it. */
#ifndef GC_ROW_H
#define GC_ROW_H

#include "models/base/reader.h"

#include <limits.h>

/** What may stand between cells, as an editor or a spreadsheet leaves them. */
#define GC_ROW_GAPS " \t,;|\f"

typedef struct gc_alphabet {
    const char *cells;  /**< The characters that are cells. `x` is read as `X`. */
    const char *advice; /**< Ends the message on any other character. */
    const char *filler; /**< What to write in place of uneven space. */
    bool has_letters;   /**< Whether different letters are different cells. */
} gc_alphabet;

/** What stands before a cell. */
typedef struct gc_gap {
    size_t width;
    char separator; /**< 0 for blanks alone. */
} gc_gap;

/** How the rows of one drawing have been written so far. Starts as all zeros. Each line is the
 *  first that had the trait, or 0. */
typedef struct gc_notation {
    gc_gap indent, gap;
    int64_t indent_line, gap_line;
    int64_t outer_field_line; /**< A separator that is not between two cells, other than a tab. */
    int64_t outer_tab_line;
    int64_t cell_lines[UCHAR_MAX + 1];  /**< By the cell's character. */
    char letter;                        /* The one that is a cell, or 0. */
    unsigned char roles[UCHAR_MAX + 1]; /* Of each byte, once a row has been read. */
} gc_notation;

/** Leaves only the cells in `line`, which is the reader's current one. Rows may be indented and
 *  cells quoted or set apart, but only evenly, since other space might stand for a missing cell. */
gridcert_status gc_row_pack(const gc_reader *reader, const gc_alphabet *alphabet,
                            gc_notation *notation, gc_buffer *line, gridcert_error *error);

/** The first line whose cells are set apart by blanks alone, or 0. */
static inline int64_t gc_blank_gap_line(const gc_notation *notation) {
    return notation->gap.width && !notation->gap.separator ? notation->gap_line : 0;
}

/** A line that has an empty field before or after all its cells, or 0. */
static inline int64_t gc_outer_field_line(const gc_notation *notation) {
    if (notation->outer_field_line) return notation->outer_field_line;
    return notation->gap.separator == '\t' ? notation->outer_tab_line : 0;
}

/** Whether the reader's current line is the `sep=;` with which a file tells Excel its separator. */
bool gc_is_separator_hint(const gc_reader *reader, const char *line);

#endif

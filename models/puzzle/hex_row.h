/* Rows of hexagons as people draw them: cells two characters apart, and each row shifted by one. */
#ifndef GC_HEX_ROW_H
#define GC_HEX_ROW_H

#include "models/base/row.h"

/** Where the cells of one drawing have stood so far. Starts as all zeros. */
typedef struct gc_hex_rows {
    int64_t count;
    int64_t parity;     /**< Of a cell's place on its line plus its row. */
    int64_t first_line; /**< That had a cell, or 0. */
} gc_hex_rows;

/** Leaves only the cells in `line`, which is the reader's current one, with `gap` for each that
 * blanks leave out between two others. If it has any, it is the next row, and `first` gets the
 * column of its first cell. Columns count from an arbitrary one, which is the same for all rows. */
gridcert_status gc_hex_row_pack(const gc_reader *reader, const gc_alphabet *alphabet, char gap,
                                gc_hex_rows *rows, gc_buffer *line, int64_t *first,
                                gridcert_error *error);

/** The blanks before the cell (`row`, `column`), if a cell (0, 0) had none. */
static inline int64_t gc_hex_indent(int64_t row, int64_t column) {
    return 2 * column - row;
}

/** The characters from one cell to the next, where each is a letter, so many digits and a blank.
 *  Hexagons need an even number. */
static inline int gc_word_pitch(int digits, bool is_hex) {
    return digits + 2 + (is_hex && digits % 2);
}

#endif

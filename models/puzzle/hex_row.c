#include "models/puzzle/hex_row.h"

#include "models/base/error.h"
#include "models/base/text.h"

#include <string.h>
#include <unistr.h>

static gridcert_status refuse_character(const gc_reader *reader, const gc_alphabet *alphabet,
                                        const char *at, gridcert_error *error) {
    if (strchr(GC_ROW_GAPS, *at))
        return gc_reader_fail(reader, error,
                              "only blanks may set hexagons apart, since their places count; write "
                              "a row as in 'X . X'");
    char shown[GC_QUOTE_SIZE];
    gc_printable_line(at, (size_t)u8_strmblen((const uint8_t *)at), shown, sizeof shown);
    return gc_reader_fail(reader, error, "a cell is '%s'; %s", shown, alphabet->advice);
}

gridcert_status gc_hex_row_pack(const gc_reader *reader, const gc_alphabet *alphabet, char gap,
                                gc_hex_rows *rows, gc_buffer *line, int64_t *first,
                                gridcert_error *error) {
    size_t cells = 0, end = line->size;
    while (end > 0 && strchr(GC_ROW_GAPS, line->data[end - 1])) end--;
    for (size_t at = 0; at < end; at++) {
        const char cell = line->data[at] == 'x' ? 'X' : line->data[at];
        if (cell == ' ') continue;
        if (!strchr(alphabet->cells, cell))
            return refuse_character(reader, alphabet, line->data + at, error);
        const int64_t place = (int64_t)at + rows->count;
        if (!rows->first_line) *rows = (gc_hex_rows){0, place % 2, reader->line};
        if (place % 2 != rows->parity)
            return gc_reader_fail(
                reader, error,
                "the '%c' at character %zu is between two hexagons; cells stand two characters "
                "apart, as in 'X . X', and each row is shifted by one",
                cell, at + 1);
        if (!cells) *first = place / 2;
        while ((int64_t)cells < place / 2 - *first) line->data[cells++] = gap;
        line->data[cells++] = cell;
    }
    rows->count += cells > 0;
    line->size = cells;
    line->data[cells] = '\0';
    return GRIDCERT_OK;
}

#include "models/base/row.h"

#include "models/base/error.h"
#include "models/base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <unistr.h>

typedef enum { FOREIGN, CELL, BLANK, SEPARATOR, QUOTE } role;

static void assign_roles(const gc_alphabet *alphabet, unsigned char roles[UCHAR_MAX + 1]) {
    for (const char *gap = GC_ROW_GAPS; *gap; gap++) roles[(unsigned char)*gap] = SEPARATOR;
    for (const char *cell = alphabet->cells; *cell; cell++) roles[(unsigned char)*cell] = CELL;
    roles[' '] = roles['\f'] = BLANK;
    roles['x'] = roles['X'];
    roles['"'] = roles['\''] = QUOTE;
}

static gridcert_status refuse_character(const gc_reader *reader, const gc_alphabet *alphabet,
                                        const char *at, size_t place, gridcert_error *error) {
    char shown[GC_QUOTE_SIZE];
    size_t size = (size_t)u8_strmblen((const uint8_t *)at);
    gc_printable_line(at, size, shown, sizeof shown);
    return gc_reader_fail(reader, error, "cell %zu is '%s'; %s", place + 1, shown,
                          alphabet->advice);
}

static void note_first(int64_t *first_line, int64_t line) {
    if (!*first_line) *first_line = line;
}

/* The first gap of its kind sets the measure. */
static bool is_even(gc_gap gap, int64_t line, gc_gap *usual, int64_t *first_line) {
    if (!*first_line) *usual = gap;
    note_first(first_line, line);
    return gap.width == usual->width && gap.separator == usual->separator;
}

static void note_outer_gap(gc_notation *notation, gc_gap gap, int64_t line) {
    if (gap.separator)
        note_first(gap.separator == '\t' ? &notation->outer_tab_line : &notation->outer_field_line,
                   line);
}

/* A second letter is refused at once, since the line is then more likely a title than a row. */
static gridcert_status take_new_cell(const gc_reader *reader, const gc_alphabet *alphabet,
                                     gc_notation *notation, char cell, gridcert_error *error) {
    notation->cell_lines[(unsigned char)cell] = reader->line;
    if (alphabet->has_letters || !isalpha((unsigned char)cell)) return GRIDCERT_OK;
    if (notation->letter)
        return gc_reader_fail(
            reader, error,
            "the board is ambiguous, since both '%c' and '%c' can stand for a mark; %s",
            notation->letter, cell, alphabet->advice);
    notation->letter = cell;
    return GRIDCERT_OK;
}

gridcert_status gc_row_pack(const gc_reader *reader, const gc_alphabet *alphabet,
                            gc_notation *notation, gc_buffer *line, gridcert_error *error) {
    const int64_t number = reader->line;
    if (notation->roles[' '] == FOREIGN) assign_roles(alphabet, notation->roles);
    size_t cells = 0, separators = 0;
    gc_gap gap = {0};
    for (size_t at = 0; at < line->size; at++) {
        const char byte = line->data[at];
        const role found = notation->roles[(unsigned char)byte];
        if (found == FOREIGN)
            return refuse_character(reader, alphabet, line->data + at, cells, error);
        if (found != CELL) {
            gap.width += found != QUOTE;
            separators += found == SEPARATOR;
            if (found == SEPARATOR && (!gap.separator || byte != '\t')) gap.separator = byte;
            continue;
        }
        if (!cells) note_outer_gap(notation, gap, number);
        /* Two separators have an empty field between them. */
        bool fits =
            cells ? separators <= 1 && is_even(gap, number, &notation->gap, &notation->gap_line)
                  : is_even(gap, number, &notation->indent, &notation->indent_line);
        if (!fits)
            return gc_reader_fail(reader, error,
                                  "the space before cell %zu is uneven or holds an empty field; "
                                  "rows are aligned left, so write %s",
                                  cells + 1, alphabet->filler);
        gap = (gc_gap){0};
        separators = 0;
        const char cell = byte == 'x' ? 'X' : byte;
        if (!notation->cell_lines[(unsigned char)cell])
            GC_TRY(take_new_cell(reader, alphabet, notation, cell, error));
        line->data[cells++] = cell;
    }
    note_outer_gap(notation, gap, number);
    line->size = cells;
    line->data[cells] = '\0';
    return GRIDCERT_OK;
}

bool gc_is_separator_hint(const gc_reader *reader, const char *line) {
    static const char hint[] = "sep=";
    return reader->line == 1 && strncasecmp(line + (*line == '"'), hint, strlen(hint)) == 0;
}

#include "models/support/row.h"

#include "models/support/error.h"
#include "models/support/text.h"

#include <unistr.h>

typedef enum { FOREIGN, CELL, BLANK, SEPARATOR, QUOTE } role;

static void assign_roles(const gc_alphabet *alphabet, unsigned char roles[UCHAR_MAX + 1]) {
    for (const char *gap = GC_ROW_GAPS; *gap; gap++)
        roles[(unsigned char)*gap] = *gap == ' ' ? BLANK : SEPARATOR;
    for (const char *cell = alphabet->cells; *cell; cell++) roles[(unsigned char)*cell] = CELL;
    roles['x'] = CELL;
    roles['"'] = QUOTE;
}

static gridcert_status refuse_character(const gc_reader *reader, const gc_alphabet *alphabet,
                                        const char *at, size_t place, gridcert_error *error) {
    char shown[GC_QUOTE_SIZE];
    size_t size = (size_t)u8_strmblen((const uint8_t *)at);
    gc_printable_line(at, size, shown, sizeof shown);
    return gc_reader_fail(reader, error, "cell %zu is '%s'; %s", place + 1, shown,
                          alphabet->advice);
}

/* The first space of its kind sets the measure. */
static bool is_even(size_t space, bool *is_set, size_t *usual) {
    if (!*is_set) *usual = space;
    *is_set = true;
    return space == *usual;
}

gridcert_status gc_row_pack(const gc_reader *reader, const gc_alphabet *alphabet,
                            gc_spacing *spacing, gc_buffer *line, gridcert_error *error) {
    unsigned char *roles = spacing->roles;
    if (roles[' '] == FOREIGN) assign_roles(alphabet, roles);
    size_t cells = 0, space = 0, separators = 0;
    for (size_t at = 0; at < line->size; at++) {
        char cell = line->data[at];
        role found = roles[(unsigned char)cell];
        if (found == FOREIGN)
            return refuse_character(reader, alphabet, line->data + at, cells, error);
        if (found != CELL) {
            space += found != QUOTE;
            separators += found == SEPARATOR;
            continue;
        }
        /* Two separators have an empty field between them. */
        bool fits = cells ? separators <= 1 && is_even(space, &spacing->has_gap, &spacing->gap)
                          : is_even(space, &spacing->has_indent, &spacing->indent);
        if (!fits)
            return gc_reader_fail(reader, error,
                                  "the space before cell %zu is uneven or holds an empty field; "
                                  "rows are aligned left, so write %s",
                                  cells + 1, alphabet->filler);
        space = separators = 0;
        line->data[cells++] = cell == 'x' ? 'X' : cell;
    }
    line->size = cells;
    line->data[cells] = '\0';
    return GRIDCERT_OK;
}

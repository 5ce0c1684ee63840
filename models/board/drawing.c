#include "models/board/drawing.h"

#include "models/support/error.h"
#include "models/support/file.h"
#include "models/support/row.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 4 * GRIDCERT_MAX_CELLS, MAX_BLANK_LINES = 1 << 21 };

#define MARKS "X1Oo"
#define BLANKS ".-_0"
#define FILLER "'#' where there is no cell"

static const gc_alphabet alphabets[] = {
    [GC_DRAWN_SHAPE] = {".#X", "write '.' for a free cell, '#' for no cell or 'X'", FILLER},
    [GC_DRAWN_PLACEMENT] = {MARKS BLANKS "#",
                            "write 'X', '1' or 'O' for a mark, '.', '-', '_' or '0' for an empty "
                            "cell, and '#' for no cell",
                            FILLER}};

typedef struct {
    gc_reader *reader;
    const gc_alphabet *alphabet;
    gc_spacing spacing;
    gc_buffer line;
    gc_buffer rows; /* Each ends in a line end. */
    int64_t length, height, first_line;
} sketch;

static gridcert_status take_line(sketch *self, gridcert_error *error) {
    GC_TRY(gc_reader_line(self->reader, MAX_LINE, &self->line, error));
    GC_TRY(gc_row_pack(self->reader, self->alphabet, &self->spacing, &self->line, error));
    int64_t cells = (int64_t)self->line.size;
    if (!cells && self->reader->line - self->height > MAX_BLANK_LINES)
        return gc_reader_fail(self->reader, error, "the file is past the limit of %d blank lines",
                              MAX_BLANK_LINES);
    if (!cells) return GRIDCERT_OK;
    if (!self->height) self->first_line = self->reader->line;
    if (self->reader->line != self->first_line + self->height)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: line %" PRId64
                       ": a blank line between rows is ambiguous; delete it, or "
                       "write '#' for an empty row",
                       self->reader->name, self->first_line + self->height);
    if (cells > self->length) self->length = cells;
    self->height++;
    if (self->length * self->height > GRIDCERT_MAX_CELLS)
        return gc_reader_fail(self->reader, error, "the board is past the limit of %d cells",
                              GRIDCERT_MAX_CELLS);
    gc_buffer_append(&self->rows, self->line.data, self->line.size);
    gc_buffer_puts(&self->rows, "\n");
    return self->rows.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

static bool is_digit_cell(char cell) {
    return cell == '0' || cell == '1';
}

/* Whether each row has a digit at `indent`, and then at each `stride`, and dots elsewhere. */
static bool is_spaced_by_dots(const char *rows, size_t indent, size_t stride) {
    size_t column = 0;
    for (const char *at = rows; *at; at++) {
        bool has_digit = column >= indent && (column - indent) % stride == 0;
        if (*at == '\n' ? column <= indent : has_digit ? !is_digit_cell(*at) : *at != '.')
            return false;
        column = *at == '\n' ? 0 : column + 1;
    }
    return true;
}

/* The OEIS sets the digits of an array apart by dots, as in `..1..1..0`. */
static void drop_spacing_dots(sketch *self) {
    char *rows = self->rows.data, *kept = rows;
    size_t indent = strspn(rows, ".");
    if (!strchr(rows, '0') || !strchr(rows, '.') || !is_digit_cell(rows[indent])) return;
    size_t stride = 1 + strspn(rows + indent + 1, ".");
    if (!is_spaced_by_dots(rows, indent, stride)) return;
    for (const char *at = rows; *at; at++)
        if (*at != '.') *kept++ = *at;
    *kept = '\0';
    self->length = (self->length - (int64_t)indent + (int64_t)stride - 1) / (int64_t)stride;
}

/* Turns the one character of `choices` that the rows use into `choices[0]`. */
static gridcert_status unify(sketch *self, const char *choices, const char *meaning,
                             gridcert_error *error) {
    char *first = strpbrk(self->rows.data, choices);
    if (!first) return GRIDCERT_OK;
    const char used = *first;
    for (const char *other = choices; *other; other++) {
        const char *clash = *other == used ? NULL : strchr(first, *other);
        if (!clash) continue;
        int64_t line = self->first_line;
        for (const char *at = self->rows.data; at < clash; at++) line += *at == '\n';
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: line %" PRId64 ": the board is ambiguous, since both '%c' and '%c' can "
                       "stand for %s; write 'X' for a mark and '.' for an empty cell",
                       self->reader->name, line, used, *other, meaning);
    }
    for (char *at = first; used != choices[0] && *at; at++)
        if (*at == used) *at = choices[0];
    return GRIDCERT_OK;
}

static gridcert_placement *pad_rows(const sketch *self) {
    gridcert_placement *placement =
        gc_placement_new(&(gridcert_board){.length = self->length, .height = self->height});
    const char *row = self->rows.data;
    for (int64_t k = 0; placement && k < self->height; k++) {
        size_t cells = strcspn(row, "\n");
        char *padded = placement->cells + k * self->length;
        memset(padded, GC_HOLE, (size_t)self->length);
        memcpy(padded, row, cells);
        row += cells + 1;
    }
    return placement;
}

static gridcert_status take_lines(sketch *self, gc_drawing *drawing, gridcert_error *error) {
    do GC_TRY(take_line(self, error));
    while (gc_reader_take(self->reader) != EOF);
    gc_buffer_free(&self->line);
    if (!self->height)
        return gc_reader_fail(self->reader, error, "there is no row of '.', '#' and 'X'");
    drop_spacing_dots(self);
    GC_TRY(unify(self, MARKS, "a mark", error));
    GC_TRY(unify(self, BLANKS, "an empty cell", error));
    *drawing = (gc_drawing){pad_rows(self), self->first_line};
    return drawing->placement ? GRIDCERT_OK : gc_out_of_memory(error);
}

static gridcert_status read_drawing(gc_reader *reader, gc_drawing_kind kind, gc_drawing *drawing,
                                    gridcert_error *error) {
    sketch self = {.reader = reader, .alphabet = &alphabets[kind]};
    gridcert_status status = take_lines(&self, drawing, error);
    gc_buffer_free(&self.line);
    gc_buffer_free(&self.rows);
    return status;
}

gridcert_status gc_drawing_parse(const char *text, size_t size, const char *name,
                                 gc_drawing_kind kind, gc_drawing *drawing, gridcert_error *error) {
    *drawing = (gc_drawing){0};
    gc_reader reader;
    gc_reader_from_memory(&reader, text, size, name);
    return read_drawing(&reader, kind, drawing, error);
}

gridcert_status gc_drawing_load(const char *path, gc_drawing_kind kind, gc_drawing *drawing,
                                gridcert_error *error) {
    *drawing = (gc_drawing){0};
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, gc_input_name(path));
    gridcert_status status = read_drawing(&reader, kind, drawing, error);
    gc_input_close(stream);
    return status;
}

gridcert_status gridcert_placement_parse(const char *text, size_t size, const char *name,
                                         gridcert_placement **placement, gridcert_error *error) {
    gc_drawing drawing;
    gridcert_status status =
        gc_drawing_parse(text, size, name, GC_DRAWN_PLACEMENT, &drawing, error);
    *placement = drawing.placement;
    return status;
}

gridcert_status gridcert_placement_load(const char *path, gridcert_placement **placement,
                                        gridcert_error *error) {
    gc_drawing drawing;
    gridcert_status status = gc_drawing_load(path, GC_DRAWN_PLACEMENT, &drawing, error);
    *placement = drawing.placement;
    return status;
}

#include "models/puzzle/drawing.h"

#include "models/base/error.h"
#include "models/base/file.h"
#include "models/puzzle/sketch.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MARKS "X1ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnopqrstuvwyz"
#define BLANKS ".-_0"
#define FILLER "'#' where there is no cell"

static const gc_alphabet alphabets[] = {
    [GC_DRAWN_SHAPE] = {".#X", "write '.' for a free cell, '#' for no cell or 'X'", FILLER},
    [GC_DRAWN_PLACEMENT] = {MARKS BLANKS "#",
                            "write one row a line, such as X.#X, with 'X' for a mark, '.' for an "
                            "empty cell and '#' for no cell",
                            FILLER}};

static gridcert_status refuse_ambiguity(const gc_sketch *self, int64_t line, const char *why,
                                        gridcert_error *error) {
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s: line %" PRId64 ": the board is ambiguous, since %s; write one row a line, "
                   "such as X.#X, with 'X' for a mark, '.' for an empty cell and '#' for no cell",
                   self->reader->name, line, why);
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
static void drop_spacing_dots(gc_sketch *self) {
    char *rows = self->rows.data, *kept = rows;
    size_t indent = strspn(rows, ".");
    if (!strchr(rows, '0') || !strchr(rows, '.') || !is_digit_cell(rows[indent])) return;
    size_t stride = 1 + strspn(rows + indent + 1, ".");
    if (!is_spaced_by_dots(rows, indent, stride)) return;
    for (const char *at = rows; *at; at++)
        if (*at != '.') *kept++ = *at;
    *kept = '\0';
    self->notation.cell_lines['.'] = 0;
    self->length = (self->length - (int64_t)indent + (int64_t)stride - 1) / (int64_t)stride;
}

/* The character of `choices`, other than `except`, that the rows use first; or 0. */
static char first_used(const gc_sketch *self, const char *choices, char except) {
    const int64_t *lines = self->notation.cell_lines;
    unsigned char first = 0;
    for (const unsigned char *at = (const unsigned char *)choices; *at; at++)
        if (*at != (unsigned char)except && lines[*at] && (!first || lines[*at] < lines[first]))
            first = *at;
    return (char)first;
}

/* Turns the one character of `choices` that the rows use into `choices[0]`. */
static gridcert_status unify(gc_sketch *self, const char *choices, const char *meaning,
                             gridcert_error *error) {
    const char used = first_used(self, choices, 0), other = first_used(self, choices, used);
    if (other) {
        gridcert_error why;
        gc_describe(&why, "both '%c' and '%c' can stand for %s", used, other, meaning);
        return refuse_ambiguity(self, self->notation.cell_lines[(unsigned char)other], why.message,
                                error);
    }
    for (char *at = self->rows.data; used && used != choices[0] && *at; at++)
        if (*at == used) *at = choices[0];
    return GRIDCERT_OK;
}

/* Refuses space that might stand for cells. It cannot where empty cells have a mark of their own,
 * and rows are of one length. */
static gridcert_status check_space(const gc_sketch *self, gridcert_error *error) {
    const char blank = first_used(self, BLANKS, 0);
    const int64_t field_line = gc_outer_field_line(&self->notation);
    const int64_t gap_line = gc_blank_gap_line(&self->notation);
    if (field_line && (!blank || self->is_jagged))
        return refuse_ambiguity(self, field_line,
                                "an empty field can stand for an empty cell or for no cell", error);
    if (gap_line && !blank && first_used(self, MARKS, 0) != '1')
        return refuse_ambiguity(self, gap_line, "a blank between two cells can stand for a third",
                                error);
    if (self->short_ruling_line && (!blank || blank == '-') && strchr(self->alphabet->cells, '-'))
        return refuse_ambiguity(self, self->short_ruling_line,
                                "these dashes can be a row or a table's ruling", error);
    return GRIDCERT_OK;
}

static gridcert_placement *pad_rows(const gc_sketch *self, char padding) {
    gridcert_placement *placement =
        gc_placement_new(&(gridcert_board){.length = self->length, .height = self->height});
    const char *row = self->rows.data;
    for (int64_t k = 0; placement && k < self->height; k++) {
        size_t cells = strcspn(row, "\n");
        char *padded = placement->cells + k * self->length;
        memcpy(padded, row, cells);
        memset(padded + cells, padding, (size_t)self->length - cells);
        row += cells + 1;
    }
    return placement;
}

static gridcert_status interpret(gc_sketch *self, gc_drawing_kind kind, gc_drawing *drawing,
                                 gridcert_error *error) {
    drop_spacing_dots(self);
    GC_TRY(unify(self, MARKS, "a mark", error));
    GC_TRY(unify(self, BLANKS, "an empty cell", error));
    GC_TRY(check_space(self, error));
    if (self->is_plaintext && self->is_jagged &&
        (kind == GC_DRAWN_SHAPE || self->notation.cell_lines[GC_HOLE]))
        return refuse_ambiguity(self, self->first_line,
                                "short rows can end in empty cells or in no cells", error);
    *drawing = (gc_drawing){pad_rows(self, self->is_plaintext ? GC_FREE : GC_HOLE),
                            self->first_line, self->last_line};
    return drawing->placement ? GRIDCERT_OK : gc_out_of_memory(error);
}

static gridcert_status read_drawing(gc_reader *reader, gc_drawing_kind kind, gc_drawing *drawing,
                                    gridcert_error *error) {
    gc_sketch self = {.reader = reader, .alphabet = &alphabets[kind]};
    gridcert_status status = gc_sketch_read(&self, error);
    if (!status) status = interpret(&self, kind, drawing, error);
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

gridcert_status gc_drawing_load(const char *path, gc_drawing_kind kind, const gc_budget *budget,
                                gc_drawing *drawing, gridcert_error *error) {
    *drawing = (gc_drawing){0};
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, gc_input_name(path));
    reader.budget = budget;
    gridcert_status status = read_drawing(&reader, kind, drawing, error);
    gc_input_close(stream);
    return status;
}

int64_t gc_drawing_line(const gc_drawing *drawing, int64_t row) {
    bool has_row_a_line =
        drawing->last_line - drawing->first_line == drawing->placement->height - 1;
    return drawing->first_line + (has_row_a_line ? row : 0);
}

gridcert_status gridcert_placement_parse(const char *text, size_t size, const char *name,
                                         gridcert_placement **placement, gridcert_error *error) {
    gc_drawing drawing;
    gridcert_status status =
        gc_drawing_parse(text, size, name, GC_DRAWN_PLACEMENT, &drawing, error);
    *placement = drawing.placement;
    return status;
}

gridcert_status gridcert_placement_load(const char *path, const gridcert_options *options,
                                        gridcert_placement **placement, gridcert_error *error) {
    const gc_budget budget = gc_budget_for_text(options);
    gc_drawing drawing;
    gridcert_status status = gc_drawing_load(path, GC_DRAWN_PLACEMENT, &budget, &drawing, error);
    *placement = drawing.placement;
    return status;
}

#include "models/puzzle/drawing.h"

#include "models/base/error.h"
#include "models/base/file.h"
#include "models/puzzle/labels.h"
#include "models/puzzle/sketch.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MARKS "X1*ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnopqrstuvwyz"
#define BLANKS ".-_0"
#define FILLER "'#' where there is no cell, or for hexagons add the rule 'grid hex'"

static const gc_alphabet alphabets[] = {
    [GC_DRAWN_SHAPE] =
        {".#X_",
         "write '.' for a free cell, '#' for no cell, 'X', or '_' for a cell that stays empty",
         .filler = FILLER},
    [GC_DRAWN_PLACEMENT] = {
        MARKS BLANKS "#",
        "write one row a line, such as X.#X, with 'X' for a mark, '.' for an "
        "empty cell and '#' for no cell; RLE needs its header, such as 'x = 3, y = 2'",
        .filler = FILLER}};

/* For a placement from which the labels have been taken. */
static const gc_alphabet labelled = {"X" BLANKS "#",
                                     "write a piece's letter, a tile's with its number, as in D1 "
                                     "D1, '.' for an empty cell and '#' for no cell",
                                     .filler = FILLER};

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
    if (self->skipped_hexagon_line && !blank)
        return refuse_ambiguity(self, self->skipped_hexagon_line,
                                "blanks in place of a hexagon can be an empty cell or no cell",
                                error);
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

static gridcert_placement *pad_rows(const gc_sketch *self) {
    gridcert_placement *placement =
        gc_placement_new(&(gridcert_board){.length = self->length, .height = self->height});
    if (!placement) return NULL;
    memset(placement->cells, self->is_life ? GC_FREE : GC_HOLE,
           (size_t)(self->length * self->height));
    const char *row = self->rows.data;
    for (int64_t k = 0; k < self->height; k++) {
        const size_t cells = strcspn(row, "\n");
        const int64_t start = self->starts.count ? self->starts.items[k] - self->left : 0;
        memcpy(placement->cells + k * self->length + start, row, cells);
        row += cells + 1;
    }
    return placement;
}

/* Whoever fills in a copy of a shape leaves its `_` beside the dots. */
static void empty_kept_cells(gc_sketch *self, const gridcert_board *board) {
    int64_t *lines = self->notation.cell_lines;
    if (!lines[GC_FREE] || !board || !board->cells ||
        !memchr(board->cells, GC_KEPT_EMPTY, (size_t)gc_area(board)))
        return;
    for (char *at = self->rows.data; (at = strchr(at, GC_KEPT_EMPTY));) *at = GC_FREE;
    lines[GC_KEPT_EMPTY] = 0;
}

static gridcert_status interpret(gc_sketch *self, gc_drawing_use use, gc_drawing *drawing,
                                 gridcert_error *error) {
    if (use.kind == GC_DRAWN_PLACEMENT) {
        if (use.lattice == GRIDCERT_LATTICE_SQUARE) drop_spacing_dots(self);
        empty_kept_cells(self, use.board);
        GC_TRY(unify(self, MARKS, "a mark", error));
        GC_TRY(unify(self, BLANKS, "an empty cell", error));
    }
    GC_TRY(check_space(self, error));
    if (self->is_life && self->is_jagged &&
        (use.kind == GC_DRAWN_SHAPE || self->notation.cell_lines[GC_HOLE]))
        return refuse_ambiguity(self, self->first_line,
                                "short rows can end in empty cells or in no cells", error);
    *drawing = (gc_drawing){pad_rows(self), self->first_line, self->last_line};
    return drawing->placement ? GRIDCERT_OK : gc_out_of_memory(error);
}

/* Laying a placement on its board. */

/* Life's files leave out the empty cells at the right and the bottom, and cannot say where a cell
 * is missing. */
static void lay_pattern(const gridcert_placement *pattern, gridcert_placement *laid) {
    for (int64_t row = 0; row < laid->height; row++)
        for (int64_t column = 0; column < laid->length; column++) {
            const bool is_drawn = row < pattern->height && column < pattern->length;
            const char drawn = is_drawn ? gridcert_placement_row(pattern, row)[column] : GC_FREE;
            char *cell = &laid->cells[row * laid->length + column];
            if (drawn != GC_FREE || *cell != GC_HOLE) *cell = drawn;
        }
}

static int64_t next_cell(const gridcert_placement *placement, int64_t from) {
    while (from < placement->length * placement->height && placement->cells[from] == GC_HOLE)
        from++;
    return from;
}

static int64_t count_cells(const gridcert_placement *placement) {
    int64_t count = 0;
    for (int64_t k = 0; k < placement->length * placement->height; k++)
        count += placement->cells[k] != GC_HOLE;
    return count;
}

/* Hexagons need no `#` round them, so their columns are known only up to a shift. */
static gridcert_status lay_hexagons(const gc_drawing *drawing, const char *name,
                                    gridcert_placement *laid, gridcert_error *error) {
    const gridcert_placement *drawn = drawing->placement;
    const int64_t count = count_cells(drawn), wanted = count_cells(laid);
    if (count != wanted)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: line %" PRId64 ": the drawing has %" PRId64
                       " cells, but the board has %" PRId64,
                       name, drawing->last_line, count, wanted);
    gridcert_position first_shift = {0};
    for (int64_t k = 0, from = -1, to = -1; k < count; k++) {
        from = next_cell(drawn, from + 1);
        to = next_cell(laid, to + 1);
        const gridcert_position shift = {to / laid->length - from / drawn->length,
                                         to % laid->length - from % drawn->length};
        if (!k) first_shift = shift;
        if (shift.row != first_shift.row || shift.column != first_shift.column)
            return gc_fail(error, GRIDCERT_BAD_INPUT,
                           "%s: line %" PRId64 ": a cell is not where the board has (%" PRId64
                           ", %" PRId64 "), as (row, column) from 0",
                           name, gc_drawing_line(drawing, from / drawn->length), to / laid->length,
                           to % laid->length);
        laid->cells[to] = drawn->cells[from];
    }
    return GRIDCERT_OK;
}

/* Any other drawing that is not of the board's size is refused when it is used. */
static gridcert_status lay(const gc_sketch *self, const gridcert_board *board, gc_drawing *drawing,
                           gridcert_error *error) {
    const bool is_hex = self->lattice == GRIDCERT_LATTICE_HEX;
    if (!is_hex && (!self->is_life || self->length > board->length || self->height > board->height))
        return GRIDCERT_OK;
    GC_TRY(gc_sketch_afford(self, board->length, board->height, error));
    gridcert_placement *laid = gc_placement_new(board);
    if (!laid) return gc_out_of_memory(error);
    if (!is_hex) lay_pattern(drawing->placement, laid);
    const gridcert_status status =
        is_hex ? lay_hexagons(drawing, self->reader->name, laid, error) : GRIDCERT_OK;
    free(drawing->placement);
    drawing->placement = laid;
    return status;
}

static bool is_named_as_plaintext(const char *name) {
    const char *ending = strrchr(name, '.');
    return ending && strcasecmp(ending, ".cells") == 0;
}

static gridcert_status read_marks(gc_reader *reader, const gc_alphabet *alphabet,
                                  gc_drawing_use use, gc_drawing *drawing, gridcert_error *error) {
    const bool may_be_life =
        use.kind == GC_DRAWN_PLACEMENT && use.lattice == GRIDCERT_LATTICE_SQUARE;
    gc_sketch self = {reader, alphabet, use.lattice, may_be_life,
                      .is_life = may_be_life && is_named_as_plaintext(reader->name)};
    gridcert_status status = gc_sketch_read(&self, error);
    if (!status) status = interpret(&self, use, drawing, error);
    if (!status && use.board) status = lay(&self, use.board, drawing, error);
    gc_sketch_release(&self);
    return status;
}

static gridcert_status read_labelled(gc_reader *reader, gc_labels *labels, gc_drawing_use use,
                                     gc_drawing *drawing, gridcert_error *error) {
    GC_TRY(gc_labels_take(labels, reader, use, error));
    const gc_budget *budget = reader->budget;
    gc_reader_from_memory(reader, labels->text.data, labels->text.size, reader->name);
    reader->budget = budget;
    GC_TRY(read_marks(reader, use.kind == GC_DRAWN_SHAPE ? &alphabets[use.kind] : &labelled, use,
                      drawing, error));
    return gc_labels_put(labels, use, &drawing->placement, error);
}

static gridcert_status read_drawing(gc_reader *reader, gc_drawing_use use, gc_drawing *drawing,
                                    gridcert_error *error) {
    if (use.board && use.board->model)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a model takes no drawing");
    if (use.board) GC_TRY(gc_check_has_cells(use.board, error));
    gc_labels labels = {0};
    const gridcert_status status =
        use.rule && use.rule->depth ? read_labelled(reader, &labels, use, drawing, error)
                                    : read_marks(reader, &alphabets[use.kind], use, drawing, error);
    gc_labels_release(&labels);
    if (!status) return GRIDCERT_OK;
    free(drawing->placement);
    drawing->placement = NULL;
    return status;
}

gridcert_status gc_drawing_parse(const char *text, size_t size, const char *name,
                                 gc_drawing_use use, gc_drawing *drawing, gridcert_error *error) {
    *drawing = (gc_drawing){0};
    gc_reader reader;
    gc_reader_from_memory(&reader, text, size, name);
    return read_drawing(&reader, use, drawing, error);
}

gridcert_status gc_drawing_load(const char *path, gc_drawing_use use, const gc_budget *budget,
                                gc_drawing *drawing, gridcert_error *error) {
    *drawing = (gc_drawing){0};
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, gc_input_name(path));
    reader.budget = budget;
    gridcert_status status = read_drawing(&reader, use, drawing, error);
    gc_input_close(stream);
    return status;
}

int64_t gc_drawing_line(const gc_drawing *drawing, int64_t row) {
    bool has_row_a_line =
        drawing->last_line - drawing->first_line == drawing->placement->height - 1;
    return drawing->first_line + (has_row_a_line ? row : 0);
}

static gc_drawing_use as_placement(const gridcert_rule *rule, const gridcert_board *board) {
    if (board) rule = board->rule;
    return (gc_drawing_use){GC_DRAWN_PLACEMENT, rule ? rule->lattice : GRIDCERT_LATTICE_SQUARE,
                            board, rule};
}

gridcert_status gridcert_placement_parse(const char *text, size_t size, const char *name,
                                         const gridcert_rule *rule, const gridcert_board *board,
                                         gridcert_placement **placement, gridcert_error *error) {
    gc_drawing drawing;
    gridcert_status status =
        gc_drawing_parse(text, size, name, as_placement(rule, board), &drawing, error);
    *placement = drawing.placement;
    return status;
}

gridcert_status gridcert_placement_load(const char *path, const gridcert_rule *rule,
                                        const gridcert_board *board,
                                        const gridcert_options *options,
                                        gridcert_placement **placement, gridcert_error *error) {
    const gc_budget budget = gc_budget_for_text(options);
    gc_drawing drawing;
    gridcert_status status =
        gc_drawing_load(path, as_placement(rule, board), &budget, &drawing, error);
    *placement = drawing.placement;
    return status;
}

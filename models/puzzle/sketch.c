#include "models/puzzle/sketch.h"

#include "models/base/error.h"
#include "models/puzzle/board.h"
#include "models/puzzle/hex_row.h"
#include "models/puzzle/rle.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RLE_COMMENTS = 1 << 16,
    /* A drawing is held twice. Up to this size it passes as the process's own memory, so that a
     * small limit still gives bounds. */
    COPIES = 2,
    UNCOUNTED_BYTES = 2 << 20
};

gridcert_status gc_sketch_afford(const gc_sketch *sketch, int64_t length, int64_t height,
                                 gridcert_error *error) {
    const gc_budget *budget = sketch->reader->budget;
    const uint64_t cells = (uint64_t)(length * height);
    if (cells > GRIDCERT_MAX_CELLS)
        return gc_reader_fail(sketch->reader, error, "the board is past the limit of %d cells",
                              GRIDCERT_MAX_CELLS);
    if (!budget || cells <= UNCOUNTED_BYTES) return GRIDCERT_OK;
    gridcert_error cause;
    if (!gc_budget_afford(budget, COPIES * (cells - UNCOUNTED_BYTES), "the drawing", &cause))
        return GRIDCERT_OK;
    gc_reader_describe(sketch->reader, error, "%s", cause.message);
    return GRIDCERT_UNDECIDED;
}

gridcert_status gc_sketch_add_row(gc_sketch *sketch, const gc_buffer *row, int64_t start,
                                  gridcert_error *error) {
    const int64_t cells = (int64_t)row->size;
    if (!sketch->height) {
        sketch->first_line = sketch->reader->line;
        sketch->left = start;
    }
    sketch->last_line = sketch->reader->line;
    sketch->is_jagged |= sketch->height && cells != sketch->length;
    if (start < sketch->left) {
        sketch->length += sketch->left - start;
        sketch->left = start;
    }
    if (start + cells > sketch->left + sketch->length)
        sketch->length = start + cells - sketch->left;
    sketch->height++;
    GC_TRY(gc_sketch_afford(sketch, sketch->length, sketch->height, error));
    if (sketch->lattice == GRIDCERT_LATTICE_HEX && !GC_PUSH(&sketch->starts, (int32_t)start))
        return gc_out_of_memory(error);
    gc_buffer_append(&sketch->rows, row->data, row->size);
    gc_buffer_puts(&sketch->rows, "\n");
    return sketch->rows.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

gridcert_status gc_sketch_refuse_blank_lines(const gc_sketch *sketch, gridcert_error *error) {
    return gc_reader_fail(sketch->reader, error, "the file is past the limit of %d blank lines",
                          GC_SKETCH_MAX_BLANK_LINES);
}

/* Rows that are lines. */

typedef struct {
    gc_sketch *sketch;
    gc_buffer *line;
    int64_t gap_line;    /* The first blank line after a row, or 0. */
    int64_t blank_lines; /* From that one on. */
    int64_t ruling_line; /* The first, or 0. */
    bool has_bars;
    gc_hex_rows hex_rows;
} page;

static bool has_only(const char *text, const char *characters) {
    return !text[strspn(text, characters)];
}

/* Such as `--+---+--` and `|:-:|---|`. Dashes alone are one only in a table with bars. */
static bool is_ruling(const page *self, const char *line) {
    if (!has_only(line, "-=+:| \t")) return false;
    return (strchr(line, '-') && strpbrk(line, "+:")) || strchr(line, '=') ||
           (self->has_bars && strstr(line, "--"));
}

/* Leaves the fields of a table's row with bars between them. True if it had bars at both ends. */
static bool trim_bars(gc_buffer *line) {
    char *text = line->data;
    size_t size = 0;
    for (size_t at = 0; at < line->size; at++)
        if (!isblank((unsigned char)text[at])) text[size++] = text[at];
    const bool is_boxed = size > 2 && text[0] == '|' && text[size - 1] == '|';
    if (is_boxed) memmove(text, text + 1, size -= 2);
    text[line->size = size] = '\0';
    return is_boxed;
}

/* Life's plaintext starts with these. A row whose pieces are `!` is none. */
static bool is_comment(const gc_sketch *sketch, const char *line) {
    return *line == '!' && !sketch->height && (!line[1] || !has_only(line, "!.-_0#" GC_ROW_GAPS));
}

/* Whether the line only frames the rows. */
static bool take_frame(page *self) {
    gc_sketch *sketch = self->sketch;
    const char *line = self->line->data;
    sketch->is_life |= is_comment(sketch, line);
    if (is_comment(sketch, line) || gc_is_separator_hint(sketch->reader, line)) return true;
    const bool has_bar = strchr(line, '|');
    self->has_bars |= has_bar;
    if (is_ruling(self, line)) {
        if (!self->ruling_line) self->ruling_line = sketch->reader->line;
        return true;
    }
    if (!has_bar || !trim_bars(self->line)) return false;
    if (sketch->height > 1 || sketch->short_ruling_line || !strchr(line, '-') ||
        !has_only(line, "-|"))
        return false;
    sketch->short_ruling_line = sketch->reader->line;
    return true;
}

static gridcert_status pack_hexagons(page *self, int64_t *start, gridcert_error *error) {
    gc_sketch *sketch = self->sketch;
    const int64_t number = sketch->reader->line;
    GC_TRY(gc_hex_row_pack(sketch->reader, sketch->alphabet, ' ', &self->hex_rows, self->line,
                           start, error));
    for (char *cell = self->line->data; *cell; cell++) {
        int64_t *first_line = *cell == ' ' ? &sketch->skipped_hexagon_line
                                           : &sketch->notation.cell_lines[(unsigned char)*cell];
        if (!*first_line) *first_line = number;
        if (*cell == ' ') *cell = GC_HOLE;
    }
    return GRIDCERT_OK;
}

/* In Life's plaintext, a blank line between rows is a row of dead cells. */
static gridcert_status take_gap(page *self, gridcert_error *error) {
    gc_sketch *sketch = self->sketch;
    if (!sketch->is_life)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: line %" PRId64 ": a blank line between rows is ambiguous; delete it, "
                       "or write '#' for an empty row",
                       sketch->reader->name, self->gap_line);
    const gc_buffer no_cells = {.data = self->line->data};
    for (; self->blank_lines > 0; self->blank_lines--)
        GC_TRY(gc_sketch_add_row(sketch, &no_cells, 0, error));
    self->gap_line = 0;
    return GRIDCERT_OK;
}

static gridcert_status take_line(page *self, gridcert_error *error) {
    gc_sketch *sketch = self->sketch;
    gc_reader *reader = sketch->reader;
    int64_t start = 0;
    if (sketch->lattice == GRIDCERT_LATTICE_HEX)
        GC_TRY(pack_hexagons(self, &start, error));
    else if (take_frame(self))
        return GRIDCERT_OK;
    else
        GC_TRY(gc_row_pack(reader, sketch->alphabet, &sketch->notation, self->line, error));
    if (!self->line->size) {
        if (sketch->height && !self->blank_lines++) self->gap_line = reader->line;
        return GRIDCERT_OK;
    }
    if (self->gap_line) GC_TRY(take_gap(self, error));
    return gc_sketch_add_row(sketch, self->line, start, error);
}

/* An RLE comment starts with `#`, as a row may. Only a header after it tells them apart. */

static bool may_be_comment(const char *line) {
    const char first = line[strspn(line, " \t")];
    return !first || first == '#';
}

static bool finds_rle_header(const page *self) {
    gc_reader *reader = self->sketch->reader;
    for (int skipped = 0; skipped < MAX_RLE_COMMENTS; skipped++) {
        if (gc_reader_take(reader) == EOF ||
            gc_reader_line(reader, GC_SKETCH_MAX_LINE, self->line, NULL))
            return false;
        if (!may_be_comment(self->line->data)) return gc_is_rle_header(self->line->data);
    }
    return false;
}

/* Forgets the comments that passed for rows. */
static gridcert_status take_rle(const page *self, gridcert_error *error) {
    gc_sketch *sketch = self->sketch;
    if (sketch->lattice == GRIDCERT_LATTICE_HEX || !sketch->may_be_rle)
        return gc_reader_fail(sketch->reader, error,
                              "this is Life's RLE, which can hold no shape and no hexagons");
    gc_sketch_release(sketch);
    *sketch = (gc_sketch){sketch->reader, .alphabet = sketch->alphabet};
    return gc_rle_read(sketch, self->line, error);
}

/* Rows that are lists, as Python, JSON, NumPy and Mathematica print them. */

static bool opens_list(int byte) {
    return byte == '[' || byte == '{';
}

static bool closes_list(int byte) {
    return byte == ']' || byte == '}';
}

static gridcert_status refuse_list(const gc_sketch *self, gridcert_error *error) {
    return gc_reader_fail(self->reader, error,
                          "this is no list of rows, such as [[1,0,1], [0,0,0]]");
}

/* Reads up to the closing bracket. Space between two items becomes one blank, and other space goes.
 * A list that stands alone must be on one line, or its lines might be the rows. */
static gridcert_status take_list(gc_sketch *self, bool is_nested, gc_buffer *row,
                                 gridcert_error *error) {
    const int64_t line = self->reader->line;
    bool after_item = false, after_space = false;
    row->size = 0;
    for (int byte; !closes_list(byte = gc_reader_take(self->reader));) {
        if (byte == EOF || opens_list(byte) || row->size > GC_SKETCH_MAX_LINE)
            return refuse_list(self, error);
        if (!isspace(byte)) {
            if (after_item && after_space && byte != ',') gc_buffer_puts(row, " ");
            gc_buffer_append(row, &(char){(char)byte}, 1);
            after_item = byte != ',';
        }
        after_space = isspace(byte);
    }
    if (row->failed) return gc_out_of_memory(error);
    if (row->size) GC_TRY(gc_row_pack(self->reader, self->alphabet, &self->notation, row, error));
    if (!row->size || (!is_nested && line != self->reader->line)) return refuse_list(self, error);
    return gc_sketch_add_row(self, row, 0, error);
}

static gridcert_status take_lists(gc_sketch *self, gc_buffer *row, gridcert_error *error) {
    gc_reader *reader = self->reader;
    gc_reader_skip_space(reader);
    gc_reader_take(reader);
    gc_reader_skip_space(reader);
    const bool is_nested = opens_list(gc_reader_peek(reader));
    if (is_nested) gc_reader_take(reader);
    int next;
    do {
        GC_TRY(take_list(self, is_nested, row, error));
        while (gc_reader_skip_space(reader) && gc_reader_peek(reader) == ',')
            gc_reader_take(reader);
    } while (opens_list(next = gc_reader_take(reader)));
    if (is_nested ? !closes_list(next) : next != EOF) return refuse_list(self, error);
    return gc_reader_finish(reader, "the last row", error);
}

static gridcert_status take_rows(gc_sketch *self, gc_buffer *line, gridcert_error *error) {
    gc_reader *reader = self->reader;
    page lines = {.sketch = self, .line = line};
    bool may_have_header = true;
    do {
        if (!self->height && self->lattice == GRIDCERT_LATTICE_SQUARE &&
            opens_list(gc_reader_peek_word(reader)))
            return take_lists(self, line, error);
        if (reader->line - self->height > GC_SKETCH_MAX_BLANK_LINES + 2 * self->height)
            return gc_sketch_refuse_blank_lines(self, error);
        GC_TRY(gc_reader_line(reader, GC_SKETCH_MAX_LINE, line, error));
        if (may_have_header && gc_is_rle_header(line->data)) return take_rle(&lines, error);
        may_have_header &= may_be_comment(line->data);
        const gridcert_status status = take_line(&lines, error);
        if (status && may_have_header && finds_rle_header(&lines)) return take_rle(&lines, error);
        if (status) return status;
    } while (gc_reader_take(reader) != EOF);
    if (lines.ruling_line && !lines.has_bars && !reader->failure)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: line %" PRId64 ": '+', '=' and ':' rule only a table with bars; %s",
                       reader->name, lines.ruling_line, self->alphabet->advice);
    if (self->height && !reader->failure) return GRIDCERT_OK;
    return gc_reader_fail(reader, error, "there is no row of '.', '#' and 'X'");
}

gridcert_status gc_sketch_read(gc_sketch *sketch, gridcert_error *error) {
    gc_buffer line = {0};
    gridcert_status status = take_rows(sketch, &line, error);
    gc_buffer_free(&line);
    return status;
}

void gc_sketch_release(gc_sketch *sketch) {
    gc_buffer_free(&sketch->rows);
    free(sketch->starts.items);
}

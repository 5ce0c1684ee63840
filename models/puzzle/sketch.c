#include "models/puzzle/sketch.h"

#include "models/base/error.h"

#include <gridcert/board.h>

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum {
    MAX_LINE = 4 * GRIDCERT_MAX_CELLS,
    MAX_BLANK_LINES = 1 << 21,
    /* A drawing is held twice. Up to this size it passes as the process's own memory, so that a
     * small limit still gives bounds. */
    COPIES = 2,
    UNCOUNTED_BYTES = 2 << 20
};

static gridcert_status afford(const gc_sketch *self, gridcert_error *error) {
    const gc_budget *budget = self->reader->budget;
    const uint64_t cells = (uint64_t)(self->length * self->height);
    if (!budget || cells <= UNCOUNTED_BYTES) return GRIDCERT_OK;
    gridcert_error cause;
    if (!gc_budget_afford(budget, COPIES * (cells - UNCOUNTED_BYTES), "the drawing", &cause))
        return GRIDCERT_OK;
    gc_reader_describe(self->reader, error, "%s", cause.message);
    return GRIDCERT_UNDECIDED;
}

static gridcert_status add_row(gc_sketch *self, const gc_buffer *row, gridcert_error *error) {
    const int64_t cells = (int64_t)row->size;
    if (!self->height) self->first_line = self->reader->line;
    self->last_line = self->reader->line;
    self->is_jagged |= self->height && cells != self->length;
    if (cells > self->length) self->length = cells;
    self->height++;
    if (self->length * self->height > GRIDCERT_MAX_CELLS)
        return gc_reader_fail(self->reader, error, "the board is past the limit of %d cells",
                              GRIDCERT_MAX_CELLS);
    GC_TRY(afford(self, error));
    gc_buffer_append(&self->rows, row->data, row->size);
    gc_buffer_puts(&self->rows, "\n");
    return self->rows.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

/* Rows that are lines. */

typedef struct {
    gc_sketch *sketch;
    gc_buffer *line;
    int64_t gap_line;    /* The first blank line after a row, or 0. */
    int64_t ruling_line; /* The first, or 0. */
    bool has_bars;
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
    sketch->is_plaintext |= is_comment(sketch, line);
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

static gridcert_status take_line(page *self, gridcert_error *error) {
    gc_sketch *sketch = self->sketch;
    gc_reader *reader = sketch->reader;
    if (reader->line - sketch->height > MAX_BLANK_LINES + 2 * sketch->height)
        return gc_reader_fail(reader, error, "the file is past the limit of %d blank lines",
                              MAX_BLANK_LINES);
    GC_TRY(gc_reader_line(reader, MAX_LINE, self->line, error));
    if (take_frame(self)) return GRIDCERT_OK;
    GC_TRY(gc_row_pack(reader, sketch->alphabet, &sketch->notation, self->line, error));
    if (!self->line->size) {
        if (sketch->height && !self->gap_line) self->gap_line = reader->line;
        return GRIDCERT_OK;
    }
    if (!self->gap_line) return add_row(sketch, self->line, error);
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s: line %" PRId64 ": a blank line between rows is ambiguous; delete it, or "
                   "write '#' for an empty row",
                   reader->name, self->gap_line);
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
        if (byte == EOF || opens_list(byte) || row->size > MAX_LINE)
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
    return add_row(self, row, error);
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
    do {
        if (!self->height && opens_list(gc_reader_peek_word(reader)))
            return take_lists(self, line, error);
        GC_TRY(take_line(&lines, error));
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

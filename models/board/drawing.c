#include "models/board/drawing.h"

#include "models/support/error.h"
#include "models/support/file.h"
#include "models/support/reader.h"

#include <gridcert/board.h>

#include <stdlib.h>
#include <string.h>

enum { UNSET = -1, MAX_LINE = 4 * GRIDCERT_MAX_CELLS };

/* Rows may be indented and cells set apart, as an editor or a spreadsheet leaves them, but only
 * evenly: uneven space might stand for a missing cell. */
typedef struct {
    gc_reader *reader;
    gc_buffer rows; /* Each ends in a line end. */
    int64_t length, height;
    int64_t indent, gap;
} sketch;

static bool is_gap(char byte) {
    return byte == ' ' || byte == '\t' || byte == ',' || byte == ';' || byte == '\f';
}

static gridcert_status refuse_character(const sketch *self, const char *at, int64_t cells,
                                        gridcert_error *error) {
    unsigned char byte = (unsigned char)*at;
    char shown[8];
    if (byte < ' ' || byte == 0x7f)
        snprintf(shown, sizeof shown, "\\x%02x", byte);
    else
        snprintf(shown, sizeof shown, "%.*s", 1 + (byte >= 0xc0) + (byte >= 0xe0), at);
    return gc_reader_fail(self->reader, error,
                          "cell %lld is '%s'; write '.' for a free cell, '#' for no cell or 'X'",
                          (long long)cells + 1, shown);
}

/* Packs the cells of a line at its start, and counts them. */
static gridcert_status pack_cells(sketch *self, gc_buffer *line, int64_t *cells,
                                  gridcert_error *error) {
    int64_t space = 0;
    *cells = 0;
    for (size_t at = 0; at < line->size; at++) {
        char cell = line->data[at];
        if (is_gap(cell)) {
            space++;
            continue;
        }
        if (cell == 'x') cell = GC_X;
        if (cell != GC_X && cell != GC_FREE && cell != GC_HOLE)
            return refuse_character(self, line->data + at, *cells, error);
        int64_t *usual = *cells ? &self->gap : &self->indent;
        if (*usual == UNSET) *usual = space;
        if (*usual != space)
            return gc_reader_fail(self->reader, error,
                                  "the space before cell %lld is uneven; rows are aligned left, so "
                                  "write '#' where there is no cell",
                                  (long long)*cells + 1);
        space = 0;
        line->data[(*cells)++] = cell;
    }
    return GRIDCERT_OK;
}

static gridcert_status add_row(sketch *self, const char *row, int64_t cells, int64_t first_line,
                               gridcert_error *error) {
    if (self->reader->line != first_line + self->height)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: line %lld: a blank line between rows is ambiguous; delete it, or write "
                       "'#' for an empty row",
                       self->reader->name, (long long)(first_line + self->height));
    if (cells > self->length) self->length = cells;
    if (self->length * ++self->height > GRIDCERT_MAX_CELLS)
        return gc_reader_fail(self->reader, error, "the board is past the limit of %d cells",
                              GRIDCERT_MAX_CELLS);
    gc_buffer_append(&self->rows, row, (size_t)cells);
    gc_buffer_puts(&self->rows, "\n");
    return self->rows.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

static gridcert_status read_rows(sketch *self, int64_t *first_line, gridcert_error *error) {
    gc_buffer line = {0};
    *first_line = 1;
    gridcert_status status;
    do {
        int64_t cells = 0;
        status = gc_reader_line(self->reader, MAX_LINE, &line, error);
        if (!status) status = pack_cells(self, &line, &cells, error);
        if (!self->height) *first_line = self->reader->line;
        if (!status && cells) status = add_row(self, line.data, cells, *first_line, error);
    } while (!status && gc_reader_take(self->reader) != EOF);
    gc_buffer_free(&line);
    if (!status && !self->height)
        return gc_reader_fail(self->reader, error, "there is no row of '.', '#' and 'X'");
    return status;
}

static gridcert_placement *pad_rows(const sketch *self) {
    gridcert_placement *drawing =
        gc_placement_new(&(gridcert_board){.length = self->length, .height = self->height});
    const char *row = self->rows.data;
    for (int64_t k = 0; drawing && k < self->height; k++) {
        size_t cells = strcspn(row, "\n");
        char *padded = drawing->cells + k * self->length;
        memset(padded, GC_HOLE, (size_t)self->length);
        memcpy(padded, row, cells);
        row += cells + 1;
    }
    return drawing;
}

static gridcert_status read_drawing(gc_reader *reader, gridcert_placement **drawing,
                                    int64_t *first_line, gridcert_error *error) {
    sketch self = {.reader = reader, .indent = UNSET, .gap = UNSET};
    gridcert_status status = read_rows(&self, first_line, error);
    *drawing = status ? NULL : pad_rows(&self);
    gc_buffer_free(&self.rows);
    if (!status && !*drawing) return gc_out_of_memory(error);
    return status;
}

gridcert_status gc_drawing_parse(const char *text, size_t size, const char *name,
                                 gridcert_placement **drawing, int64_t *first_line,
                                 gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_memory(&reader, text, size, name);
    return read_drawing(&reader, drawing, first_line, error);
}

gridcert_status gc_drawing_load(const char *path, gridcert_placement **drawing, int64_t *first_line,
                                gridcert_error *error) {
    FILE *stream;
    gridcert_status status = gc_input_open(path, &stream, error);
    *drawing = NULL;
    if (status) return status;
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, gc_input_name(path));
    status = read_drawing(&reader, drawing, first_line, error);
    gc_input_close(stream);
    return status;
}

gridcert_status gridcert_placement_parse(const char *text, size_t size, const char *name,
                                         gridcert_placement **placement, gridcert_error *error) {
    return gc_drawing_parse(text, size, name, placement, &(int64_t){0}, error);
}

gridcert_status gridcert_placement_load(const char *path, gridcert_placement **placement,
                                        gridcert_error *error) {
    return gc_drawing_load(path, placement, &(int64_t){0}, error);
}

void gridcert_placement_free(gridcert_placement *placement) {
    free(placement);
}

int64_t gridcert_placement_length(const gridcert_placement *placement) {
    return placement->length;
}

int64_t gridcert_placement_height(const gridcert_placement *placement) {
    return placement->height;
}

int64_t gridcert_placement_count(const gridcert_placement *placement) {
    return gc_placement_count(placement);
}

const char *gridcert_placement_row(const gridcert_placement *placement, int64_t row) {
    return placement->cells + row * placement->length;
}

#include "models/board/drawing.h"

#include "models/support/error.h"
#include "models/support/file.h"
#include "models/support/row.h"

#include <gridcert/board.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 4 * GRIDCERT_MAX_CELLS };

static const gc_alphabet shape_alphabet = {.cells = ".#X",
                                           .advice =
                                               "write '.' for a free cell, '#' for no cell or 'X'",
                                           .filler = "'#' where there is no cell"};

typedef struct {
    gc_reader *reader;
    gc_buffer rows; /* Each ends in a line end. */
    int64_t length, height;
    gc_spacing spacing;
} sketch;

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
        status = gc_reader_line(self->reader, MAX_LINE, &line, error);
        if (!status)
            status = gc_row_pack(self->reader, &shape_alphabet, &self->spacing, &line, error);
        int64_t cells = (int64_t)line.size;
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
    sketch self = {.reader = reader};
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

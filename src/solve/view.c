#include "src/solve/view.h"

#include "models/base/error.h"
#include "models/base/file.h"
#include "models/puzzle/hex_row.h"
#include "models/puzzle/model.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 14, RLE_LINE = 70 };

void gc_view_read(const gc_view *view, int64_t row, int64_t column, int64_t count, char *cells) {
    row += view->window.row;
    column += view->window.column;
    if (view->placement)
        memcpy(cells, gridcert_placement_row(view->placement, row) + column, (size_t)count);
    else
        gc_stretch_row(view->stretch, view->board->length, view->board->height, row, column,
                       (size_t)count, cells);
}

gridcert_status gc_check_notation(const gridcert_board *board, gridcert_window window,
                                  gridcert_notation notation, gridcert_error *error) {
    if ((unsigned)notation > GRIDCERT_NOTATION_JSON)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no notation %d", (int)notation);
    if (notation != GRIDCERT_NOTATION_RLE) return GRIDCERT_OK;
    if (board->rule->depth)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "RLE is for boards whose only piece is X");
    if (board->rule->lattice == GRIDCERT_LATTICE_HEX)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "RLE is for squares, and the cells are hexagons");
    for (int64_t row = window.row; board->cells && row < window.row + window.rows; row++) {
        const char *cells = board->cells + row * board->length;
        const char *hole = memchr(cells + window.column, GC_HOLE, (size_t)window.columns);
        if (hole)
            return gc_fail(error, GRIDCERT_BAD_INPUT,
                           "RLE cannot say that there is no cell, as at (%" PRId64 ", %td)", row,
                           hole - cells);
    }
    return GRIDCERT_OK;
}

/* Columns of the window. */
typedef struct span {
    int64_t begin, end;
} span;

typedef struct writer {
    const gc_view *view;
    const gc_budget *budget;
    FILE *stream;
    /* Is given each piece of a row in turn. */
    void (*put)(struct writer *self, const char *cells, size_t count, bool starts_row);
    int64_t row_ends, dead, alive; /* The runs of RLE that are not yet written. */
    int line_size;
    int pitch; /* The characters from one word to the next; 0 if cells are no words. */
} writer;

/* Each word is as wide as the widest. */
static int pitch_of(const gc_view *view, bool is_hex) {
    if (!view->placement || !view->placement->tiles) return 0;
    const gridcert_window window = view->window;
    int64_t most = 0;
    for (int64_t row = window.row; row < window.row + window.rows; row++)
        for (int64_t column = window.column; column < window.column + window.columns; column++)
            if (gridcert_placement_tile(view->placement, row, column) > most)
                most = gridcert_placement_tile(view->placement, row, column);
    return most ? gc_word_pitch(snprintf(NULL, 0, "%" PRId64, most), is_hex) : 0;
}

static void put_words(const writer *self, int64_t row, span columns, bool ends_row) {
    const gc_view *view = self->view;
    row += view->window.row;
    for (int64_t column = columns.begin; column < columns.end; column++) {
        const int64_t at = view->window.column + column;
        fprintf(self->stream, "%c%-*.0" PRId64, gridcert_placement_row(view->placement, row)[at],
                ends_row && column + 1 == columns.end ? 0 : self->pitch - 1,
                gridcert_placement_tile(view->placement, row, at));
    }
}

static gridcert_status write_span(writer *self, int64_t row, span columns, gridcert_error *error) {
    for (int64_t column = columns.begin; column < columns.end; column += CHUNK) {
        gridcert_error cause;
        if (gc_budget_poll(self->budget, &cause))
            return gc_fail(error, GRIDCERT_UNDECIDED, "the board is cut off in row %" PRId64 ": %s",
                           self->view->window.row + row, cause.message);
        char cells[CHUNK];
        const int64_t count = columns.end - column < CHUNK ? columns.end - column : CHUNK;
        gc_view_read(self->view, row, column, count, cells);
        if (self->pitch)
            put_words(self, row, (span){column, column + count}, column + count == columns.end);
        else
            self->put(self, cells, (size_t)count, column == columns.begin);
        if (ferror(self->stream)) return gc_system_failure(error, "write", "the board");
    }
    return GRIDCERT_OK;
}

/* Lines. */

static void put_squares(writer *self, const char *cells, size_t count, bool starts_row) {
    (void)starts_row;
    fwrite(cells, 1, count, self->stream);
}

static void put_hexagons(writer *self, const char *cells, size_t count, bool starts_row) {
    char spaced[2 * CHUNK];
    for (size_t k = 0; k < count; k++) {
        spaced[2 * k] = ' ';
        spaced[2 * k + 1] = cells[k];
    }
    fwrite(spaced + starts_row, 1, 2 * count - starts_row, self->stream);
}

/* From a row's first cell to its last. */
static span cells_of(const gc_view *view, int64_t row) {
    const gridcert_window window = view->window;
    span cells = {0, window.columns};
    row += window.row;
    if (view->board->hexagonal == GRIDCERT_TRIANGLE && row - window.column < window.columns)
        cells.end = row < window.column ? 0 : row - window.column + 1;
    while (cells.begin < cells.end &&
           gc_board_cell(view->board, row, window.column + cells.begin) == GC_HOLE)
        cells.begin++;
    while (cells.begin < cells.end &&
           gc_board_cell(view->board, row, window.column + cells.end - 1) == GC_HOLE)
        cells.end--;
    return cells;
}

/* The indent of the cell that is furthest left. */
static int64_t least_indent(const gc_view *view) {
    const int64_t of_last_row = gc_hex_indent(view->window.rows - 1, 0);
    int64_t least = INT64_MAX;
    for (int64_t row = 0; gc_outline(view->board) != GRIDCERT_RECTANGLE && row < view->window.rows;
         row++) {
        const span cells = cells_of(view, row);
        if (cells.begin < cells.end && gc_hex_indent(row, cells.begin) < least)
            least = gc_hex_indent(row, cells.begin);
    }
    return least == INT64_MAX ? of_last_row : least;
}

/* A row with no cell keeps its line by one `#`. */
static gridcert_status write_hexagons(writer *self, int64_t row, int64_t left,
                                      gridcert_error *error) {
    const span cells = cells_of(self->view, row);
    const int shift = self->pitch ? self->pitch / 2 : 1;
    if (cells.begin == cells.end) {
        fprintf(self->stream, "%*s#", (left + row) % 2 ? shift : 0, "");
        return GRIDCERT_OK;
    }
    fprintf(self->stream, "%*s", (int)(gc_hex_indent(row, cells.begin) - left) * shift, "");
    return write_span(self, row, cells, error);
}

/* Cells need no escapes, so a row of any length is a JSON string as it stands. */
static gridcert_status write_lines(writer *self, bool is_json, gridcert_error *error) {
    const gridcert_window window = self->view->window;
    const bool is_hex = self->view->board->rule->lattice == GRIDCERT_LATTICE_HEX;
    const int64_t left = is_hex ? least_indent(self->view) : 0;
    self->put = is_hex ? put_hexagons : put_squares;
    self->pitch = pitch_of(self->view, is_hex);
    if (is_json) fputs("[\"", self->stream);
    for (int64_t row = 0; row < window.rows; row++) {
        GC_TRY(is_hex ? write_hexagons(self, row, left, error)
                      : write_span(self, row, (span){0, window.columns}, error));
        fputs(!is_json ? "\n" : row + 1 < window.rows ? "\", \"" : "\"]", self->stream);
    }
    return GRIDCERT_OK;
}

/* A model's `v` line, in the order of the names and of the numbers in them. */

static int compare_names(const void *first, const void *second, void *model) {
    return strverscmp(gc_variable_name(model, *(const int32_t *)first),
                      gc_variable_name(model, *(const int32_t *)second));
}

static gridcert_status write_values(writer *self, bool is_json, gridcert_error *error) {
    const gc_view *view = self->view;
    const size_t count = (size_t)view->window.columns;
    int32_t *order = malloc(count * sizeof *order);
    if (!order) return gc_out_of_memory(error);
    for (size_t k = 0; k < count; k++) order[k] = (int32_t)(view->window.column + (int64_t)k);
    qsort_r(order, count, sizeof *order, compare_names, view->board->model);
    fputs(is_json ? "[\"v" : "v", self->stream);
    for (size_t k = 0; k < count; k++)
        fprintf(self->stream, view->placement->cells[order[k]] == GC_X ? " %s" : " -%s",
                gc_variable_name(view->board->model, order[k]));
    fputs(is_json ? "\"]" : "\n", self->stream);
    free(order);
    return GRIDCERT_OK;
}

/* RLE. Dead cells and the ends of rows wait for a live cell, since the last ones are left out. */

static void put_run(writer *self, int64_t *count, char tag) {
    if (!*count) return;
    char run[sizeof "9223372036854775807o"] = {tag};
    const int size = *count == 1 ? 1 : snprintf(run, sizeof run, "%" PRId64 "%c", *count, tag);
    if (self->line_size + size > RLE_LINE) {
        fputc('\n', self->stream);
        self->line_size = 0;
    }
    fputs(run, self->stream);
    self->line_size += size;
    *count = 0;
}

static void put_runs(writer *self, const char *cells, size_t count, bool starts_row) {
    (void)starts_row;
    for (size_t k = 0; k < count; k++)
        if (cells[k] == GC_X) {
            put_run(self, &self->row_ends, '$');
            put_run(self, &self->dead, 'b');
            self->alive++;
        } else {
            put_run(self, &self->alive, 'o');
            self->dead++;
        }
}

/* In Golly's name for a torus, a side of 0 is endless. */
static void write_header(const gc_view *view, FILE *stream) {
    const gridcert_board *board = view->board;
    const gridcert_window window = view->window;
    const bool joins_length = board->wrap & GRIDCERT_WRAP_LENGTH && window.columns == board->length;
    const bool joins_height = board->wrap & GRIDCERT_WRAP_HEIGHT && window.rows == board->height;
    fprintf(stream, "x = %" PRId64 ", y = %" PRId64 ", rule = B3/S23", window.columns, window.rows);
    if (joins_length || joins_height)
        fprintf(stream, ":T%" PRId64 ",%" PRId64, joins_length ? window.columns : 0,
                joins_height ? window.rows : 0);
    fputc('\n', stream);
}

static gridcert_status write_rle(writer *self, gridcert_error *error) {
    const gridcert_window window = self->view->window;
    self->put = put_runs;
    write_header(self->view, self->stream);
    for (int64_t row = 0; row < window.rows; row++) {
        GC_TRY(write_span(self, row, (span){0, window.columns}, error));
        put_run(self, &self->alive, 'o');
        self->dead = 0;
        self->row_ends++;
    }
    put_run(self, &(int64_t){1}, '!');
    fputc('\n', self->stream);
    return GRIDCERT_OK;
}

gridcert_status gc_view_write(const gc_view *view, gridcert_notation notation,
                              const gc_budget *budget, FILE *stream, gridcert_error *error) {
    writer self = {view, budget, .stream = stream};
    GC_TRY(notation == GRIDCERT_NOTATION_RLE
               ? write_rle(&self, error)
               : (view->board->model ? write_values : write_lines)(
                     &self, notation == GRIDCERT_NOTATION_JSON, error));
    return ferror(stream) ? gc_system_failure(error, "write", "the board") : GRIDCERT_OK;
}

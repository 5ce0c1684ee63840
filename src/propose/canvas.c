#include "src/propose/canvas.h"

#include <stdlib.h>
#include <string.h>

size_t gc_canvas_size(const gridcert_board *board) {
    return (size_t)((board->length + 2 * GC_RIM) * (board->height + 2 * GC_RIM));
}

static void clear(gc_canvas *canvas) {
    const gridcert_board *board = canvas->board;
    canvas->count = 0;
    for (int64_t row = 0; row < board->height; row++) {
        unsigned char *cells = canvas->cells + row * canvas->stride;
        memset(cells, 0, (size_t)board->length);
        for (int64_t column = 0; board->cells && column < board->length; column++) {
            char given = gc_board_cell(board, row, column);
            if (given != GC_FREE) cells[column] = given == GC_X ? GC_LOCKED | GC_MARKED : GC_LOCKED;
            canvas->count += given == GC_X;
        }
    }
}

bool gc_canvas_start(gc_canvas *canvas, const gridcert_board *board) {
    *canvas = (gc_canvas){
        .board = board, .stride = board->length + 2 * GC_RIM, .size = gc_canvas_size(board)};
    canvas->memory = malloc(canvas->size);
    if (!canvas->memory) return false;
    memset(canvas->memory, GC_LOCKED, canvas->size);
    canvas->cells = canvas->memory + GC_RIM * canvas->stride + GC_RIM;
    clear(canvas);
    return true;
}

void gc_canvas_release(gc_canvas *canvas) {
    free(canvas->memory);
}

void gc_canvas_copy(gc_canvas *to, const gc_canvas *from) {
    memcpy(to->memory, from->memory, from->size);
    to->count = from->count;
}

static bool fits(const gc_canvas *canvas, const unsigned char *cell) {
    const ptrdiff_t steps[] = {1, canvas->stride, canvas->stride + 1, canvas->stride - 1};
    for (size_t k = 0; k < sizeof steps / sizeof *steps; k++) {
        int xs = 1;
        for (const unsigned char *at = cell + steps[k]; *at & GC_MARKED; at += steps[k]) xs++;
        for (const unsigned char *at = cell - steps[k]; *at & GC_MARKED; at -= steps[k]) xs++;
        if (xs >= canvas->board->rule->run) return false;
    }
    return true;
}

/* With no pattern, every cell is tried. */
static void add_xs(gc_canvas *canvas, const gc_crystal *pattern) {
    /* A pattern holds no run, so only required Xs can be in its way. */
    bool is_safe = pattern && !canvas->count;
    for (int64_t row = 0; row < canvas->board->height; row++)
        for (int64_t column = 0; column < canvas->board->length; column++) {
            unsigned char *cell = canvas->cells + row * canvas->stride + column;
            if (*cell || (pattern && !gc_crystal_at(pattern, row, column))) continue;
            if (is_safe || fits(canvas, cell)) gc_canvas_set(canvas, cell, true);
        }
}

void gc_canvas_lay(gc_canvas *canvas, const gc_crystal *pattern) {
    clear(canvas);
    add_xs(canvas, pattern);
    add_xs(canvas, NULL);
}

gridcert_placement *gc_canvas_placement(const gc_canvas *canvas) {
    gridcert_placement *placement = gc_placement_new(canvas->board);
    for (int64_t row = 0; placement && row < placement->height; row++)
        for (int64_t column = 0; column < placement->length; column++)
            if (canvas->cells[row * canvas->stride + column] & GC_MARKED)
                placement->cells[row * placement->length + column] = GC_X;
    return placement;
}

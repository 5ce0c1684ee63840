#include "models/puzzle/stretch.h"

#include "models/puzzle/sight.h"

#include <gridcert/prove.h>

#include <assert.h>
#include <inttypes.h>
#include <string.h>

static int64_t count_block(const gridcert_placement *board, gridcert_window block) {
    int64_t count = 0;
    for (int64_t row = block.row; row < block.row + block.rows; row++)
        for (int64_t column = block.column; column < block.column + block.columns; column++)
            count += board->cells[row * board->length + column] == GC_X;
    return count;
}

int64_t gc_least_triangle(const gridcert_rule *rule, gc_seam seam) {
    return 3 * seam.at + 2 * seam.period + 3 * (int64_t)(rule->rows + rule->columns - 2);
}

/* Each depth in turn gives up as many of the added periods as it can. */
static char triangle_cell(const gc_stretch *stretch, int64_t side, int64_t row, int64_t column) {
    if (column > row) return GC_HOLE;
    const gc_seam seam = stretch->columns;
    int64_t depths[] = {column, row - column}, added = side - stretch->stored->length;
    for (int k = 0; k < 2 && added; k++) {
        const int64_t spare = depths[k] < seam.at ? 0 : depths[k] - seam.at;
        const int64_t taken = spare < added ? spare - spare % seam.period : added;
        depths[k] -= taken;
        added -= taken;
    }
    return stretch->stored->cells[(depths[0] + depths[1]) * stretch->stored->length + depths[0]];
}

static int64_t count_triangle(const gc_stretch *stretch, int64_t periods) {
    const int64_t side = stretch->stored->length + periods * stretch->columns.period;
    int64_t count = 0;
    for (int64_t row = 0; row < side; row++)
        for (int64_t column = 0; column <= row; column++)
            count += triangle_cell(stretch, side, row, column) == GC_X;
    return count;
}

gc_gains gc_stretch_gains(const gc_stretch *stretch) {
    if (stretch->is_triangle) {
        const int64_t stored = count_triangle(stretch, 0), once = count_triangle(stretch, 1);
        return (gc_gains){stored, once - stored,
                          .crossing = count_triangle(stretch, 2) - 2 * once + stored};
    }
    const gridcert_placement *board = stretch->stored;
    const gc_seam columns = stretch->columns, rows = stretch->rows;
    const gridcert_window column_block = {0, columns.at, board->height, columns.period};
    const gridcert_window row_block = {rows.at, 0, rows.period, board->length};
    const gridcert_window crossing = {rows.at, columns.at, rows.period, columns.period};
    return (gc_gains){.stored = gc_placement_count(board),
                      .columns = count_block(board, column_block),
                      .rows = count_block(board, row_block),
                      .crossing = count_block(board, crossing)};
}

static int64_t blocks_added(gc_seam seam, int64_t stored, int64_t side) {
    return seam.period ? (side - stored) / seam.period : 0;
}

static bool reaches(gc_seam seam, int64_t stored, int64_t side) {
    const int64_t blocks = blocks_added(seam, stored, side);
    return blocks >= -1 && stored + blocks * seam.period == side;
}

bool gc_stretch_reaches(const gc_stretch *stretch, int64_t length, int64_t height) {
    if (stretch->is_triangle)
        return length == height && length >= stretch->stored->length &&
               reaches(stretch->columns, stretch->stored->length, length);
    return reaches(stretch->columns, stretch->stored->length, length) &&
           reaches(stretch->rows, stretch->stored->height, height);
}

int64_t gc_stretch_count(const gc_stretch *stretch, int64_t length, int64_t height) {
    assert(gc_stretch_reaches(stretch, length, height));
    const gc_gains gains = gc_stretch_gains(stretch);
    const int64_t i = blocks_added(stretch->columns, stretch->stored->length, length);
    if (stretch->is_triangle)
        return gains.stored + i * gains.columns + i * (i - 1) / 2 * gains.crossing;
    const int64_t j = blocks_added(stretch->rows, stretch->stored->height, height);
    return gains.stored + i * gains.columns + j * gains.rows + i * j * gains.crossing;
}

/* The stored column or row that `place` shows, on a side that is longer by `added`. */
static int64_t source(gc_seam seam, int64_t added, int64_t place) {
    if (!seam.period || place < seam.at) return place;
    if (place >= seam.at + seam.period + added) return place - added;
    return seam.at + (place - seam.at) % seam.period;
}

void gc_stretch_row(const gc_stretch *stretch, int64_t length, int64_t height, int64_t row,
                    int64_t column, size_t count, char *cells) {
    assert(gc_stretch_reaches(stretch, length, height));
    assert(row >= 0 && row < height && column >= 0 && column + (int64_t)count <= length);
    if (stretch->is_triangle) {
        for (size_t k = 0; k < count; k++)
            cells[k] = triangle_cell(stretch, length, row, column + (int64_t)k);
        return;
    }
    const gridcert_placement *stored = stretch->stored;
    const gc_seam seam = stretch->columns;
    const char *from =
        stored->cells + source(stretch->rows, height - stored->height, row) * stored->length;
    while (count) {
        /* Cells are adjacent in the stored row up to the block's start, its end or the border. */
        const int64_t start = source(seam, length - stored->length, column);
        int64_t end = start < seam.at + seam.period ? seam.at + seam.period : stored->length;
        if (start < seam.at) end = seam.at;
        const size_t piece = (size_t)(end - start) < count ? (size_t)(end - start) : count;
        memcpy(cells, from + start, piece);
        cells += piece;
        column += (int64_t)piece;
        count -= piece;
    }
}

gridcert_placement *gc_stretch_placement(const gc_stretch *stretch, int64_t length,
                                         int64_t height) {
    gridcert_placement *whole =
        gc_placement_new(&(gridcert_board){.length = length, .height = height});
    for (int64_t row = 0; whole && row < height; row++)
        gc_stretch_row(stretch, length, height, row, 0, (size_t)length,
                       whole->cells + row * length);
    return whole;
}

/* Whether the cells of `block` come again `offset` cells on. */
static bool comes_again(const gridcert_placement *board, gridcert_window block, int64_t offset) {
    for (int64_t row = block.row; row < block.row + block.rows; row++) {
        const char *cells = board->cells + row * board->length + block.column;
        if (memcmp(cells, cells + offset, (size_t)block.columns) != 0) return false;
    }
    return true;
}

/* With the column seam as it stands. */
static bool find_row_seam(gc_stretch *stretch, int64_t thickness, gc_gains wanted) {
    const gridcert_placement *board = stretch->stored;
    gc_seam *seam = &stretch->rows;
    seam->at = 0;
    if (!seam->period) return gc_gains_reach(gc_stretch_gains(stretch), wanted);
    for (; seam->at + seam->period + thickness <= board->height; seam->at++) {
        const gridcert_window first = {seam->at, 0, thickness, board->length};
        if (!comes_again(board, first, seam->period * board->length)) continue;
        if (gc_gains_reach(gc_stretch_gains(stretch), wanted)) return true;
    }
    return false;
}

bool gc_stretch_find_seams(gc_stretch *stretch, const gridcert_rule *rule, gc_gains wanted) {
    const gridcert_placement *board = stretch->stored;
    const int64_t thickness = rule->columns - 1;
    gc_seam *seam = &stretch->columns;
    seam->at = 0;
    if (!seam->period) return find_row_seam(stretch, rule->rows - 1, wanted);
    for (; seam->at + seam->period + thickness <= board->length; seam->at++) {
        const gridcert_window first = {0, seam->at, board->height, thickness};
        if (!comes_again(board, first, seam->period)) continue;
        if (find_row_seam(stretch, rule->rows - 1, wanted)) return true;
    }
    return false;
}

static void write_seam(gc_seam seam, const char *word, gc_buffer *text) {
    if (seam.period)
        gc_buffer_printf(text, "%s %" PRId64 " %" PRId64 "\n", word, seam.at, seam.period);
}

void gc_stretch_write(const gc_stretch *stretch, gc_buffer *text) {
    const gridcert_placement *board = stretch->stored;
    if (!stretch->is_triangle) gc_buffer_printf(text, "%" PRId64 " ", board->length);
    gc_buffer_printf(text, "%" PRId64 "\n", board->height);
    for (int64_t row = 0; row < board->height; row++) {
        gc_buffer_append(text, board->cells + row * board->length,
                         (size_t)(stretch->is_triangle ? row + 1 : board->length));
        gc_buffer_puts(text, "\n");
    }
    write_seam(stretch->columns, stretch->is_triangle ? "repeat" : "repeat-columns", text);
    write_seam(stretch->rows, "repeat-rows", text);
}

bool gc_may_stretch(const gridcert_board *rectangle) {
    for (size_t k = 0; k < rectangle->rule->statement_count; k++)
        if (!gc_lands_apart(rectangle, &rectangle->rule->statements[k])) return false;
    return !rectangle->rule->has_slider;
}

gc_stretch gc_stretch_transposed(const gc_stretch *stretch) {
    const gridcert_placement *from = stretch->stored;
    gridcert_placement *turned = gc_placement_blank(from->height, from->length, false);
    for (int64_t row = 0; turned && row < from->height; row++)
        for (int64_t column = 0; column < from->length; column++)
            turned->cells[column * from->height + row] = from->cells[row * from->length + column];
    return (gc_stretch){turned, stretch->rows, .rows = stretch->columns};
}

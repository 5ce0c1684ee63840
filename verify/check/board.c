/* The cells of a board, and whether a grid is legal. */
#include "statement.h"

#include <inttypes.h>
#include <string.h>

enum { WORD_BITS = 64 };

/* Where `place` falls along a side of the board. It may be off a side that does not wrap. */
static int64_t landing(int64_t place, int64_t side, bool wraps) {
    if (!wraps || (place >= 0 && place < side)) return place;
    return (place % side + side) % side;
}

int64_t check_cell_at(const check_board *board, int64_t row, int64_t column) {
    row = landing(row, board->height, board->wrap & CHECK_WRAP_HEIGHT);
    column = landing(column, board->length, board->wrap & CHECK_WRAP_LENGTH);
    return check_cell(board, row, column) == '#' ? -1 : row * board->length + column;
}

check_board check_cut_down(const check_board *rectangle) {
    const check_rule *rule = rectangle->rule;
    const int64_t enough = 2 * (rule->rows > rule->columns ? rule->rows : rule->columns);
    check_board small = *rectangle;
    if (small.length > enough) small.length = enough;
    if (small.height > enough) small.height = enough;
    return small;
}

char *check_free_cells(checker *self, int64_t length, int64_t height) {
    char *cells = check_alloc(self, (size_t)height, (size_t)length);
    for (int64_t row = 0; row < height; row++) {
        check_spend(self, (uint64_t)length);
        memset(cells + row * length, '.', (size_t)length);
    }
    return cells;
}

char *check_triangle_cells(checker *self, int64_t side) {
    char *cells = check_free_cells(self, side, side);
    for (int64_t row = 0; row < side; row++)
        memset(cells + row * side + row + 1, '#', (size_t)(side - row - 1));
    return cells;
}

/* A grid is tested for 64 copies of a pattern at once. A plane has a bit for each position, which
 * says whether it holds the character `wanted`. */
static uint64_t *new_plane(checker *self, const check_board *grid, char wanted) {
    const int64_t size = grid->length * grid->height;
    uint64_t *plane = check_alloc(self, (size_t)(size / WORD_BITS + 2), sizeof *plane);
    for (int64_t k = 0; k < size; k++) {
        if (k % WORD_BITS == 0) check_spend(self, 2 * WORD_BITS);
        plane[k / WORD_BITS] |= (uint64_t)(grid->cells[k] == wanted) << k % WORD_BITS;
    }
    return plane;
}

/* A word whose lowest `count` bits are set, from 1 to all of them. */
static uint64_t low_bits(int64_t count) {
    return UINT64_MAX >> (WORD_BITS - count);
}

/* The `count` bits of a plane from `first` on. */
static uint64_t bits_from(const uint64_t *plane, int64_t first, int64_t count) {
    const uint64_t *word = plane + first / WORD_BITS;
    const int64_t shift = first % WORD_BITS;
    uint64_t bits = shift ? word[0] >> shift | word[1] << (WORD_BITS - shift) : word[0];
    return bits & low_bits(count);
}

/* For k below `count`, bit k is the plane's where (`row`, `column` + k) falls; 0 off the board. */
static uint64_t bits_at(const check_board *grid, const uint64_t *plane, int64_t row, int64_t column,
                        int64_t count) {
    const bool wraps = grid->wrap & CHECK_WRAP_LENGTH;
    row = landing(row, grid->height, grid->wrap & CHECK_WRAP_HEIGHT);
    if (row < 0 || row >= grid->height) return 0;
    uint64_t bits = 0;
    for (int64_t k = column < 0 && !wraps ? -column : 0; k < count;) {
        const int64_t at = landing(column + k, grid->length, wraps);
        if (at >= grid->length) break;
        const int64_t taken = count - k < grid->length - at ? count - k : grid->length - at;
        bits |= bits_from(plane, row * grid->length + at, taken) << k;
        k += taken;
    }
    return bits;
}

typedef struct planes {
    const check_board *grid;
    uint64_t *taken, *empty; /* The cells with an X, and those without. */
} planes;

/* Bit k says that the copy whose anchor is at (`row`, `column` + k) counts, and is full: each `X`
 * lies on an X, each `_` on an empty cell, each `+` on a cell, and no `*` on an empty cell. */
static uint64_t full_copies(checker *self, const planes *of, const check_pattern *pattern,
                            int64_t row, int64_t column) {
    const int64_t rest = of->grid->length - column, count = rest < WORD_BITS ? rest : WORD_BITS;
    uint64_t full = low_bits(count);
    int64_t k = 0;
    for (; full && k < pattern->mark_count; k++) {
        const check_mark mark = pattern->marks[k];
        const int64_t r = row + mark.row - pattern->anchor.row;
        const int64_t c = column + mark.column - pattern->anchor.column;
        const uint64_t taken =
            mark.kind == '*' || mark.kind == '_' ? 0 : bits_at(of->grid, of->taken, r, c, count);
        const uint64_t empty = mark.kind == 'X' ? 0 : bits_at(of->grid, of->empty, r, c, count);
        full &= mark.kind == '*' ? ~empty : taken | empty;
    }
    check_spend(self, 8 * (uint64_t)k);
    return full;
}

static int64_t lowest_bit(uint64_t word) {
    int64_t place = 0;
    while (!(word >> place & 1)) place++;
    return place;
}

int64_t check_legal_count(checker *self, const check_board *grid) {
    const planes of = {grid, new_plane(self, grid, 'X'), new_plane(self, grid, '.')};
    for (int64_t row = 0; row < grid->height; row++)
        for (int64_t column = 0; column < grid->length; column += WORD_BITS)
            for (int64_t n = 0; n < grid->rule->pattern_count; n++) {
                uint64_t full = full_copies(self, &of, &grid->rule->patterns[n], row, column);
                REQUIRE(self, !full,
                        "the Xs fill the set of pattern %" PRId64 " at row %" PRId64
                        ", column %" PRId64,
                        n + 1, row, column + lowest_bit(full));
            }
    check_release(self, of.taken);
    check_release(self, of.empty);
    check_statements_hold(self, grid);
    int64_t count = 0;
    for (int64_t k = 0; k < grid->length * grid->height; k++) count += grid->cells[k] == 'X';
    return count;
}

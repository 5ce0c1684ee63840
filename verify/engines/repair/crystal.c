#include "verify/engines/repair/crystal.h"

#include <assert.h>

int gc_crystal_row_period(const gc_crystal *crystal) {
    int rounds = 1;
    while (rounds * crystal->shift % crystal->columns) rounds++;
    return rounds * crystal->rows;
}

int gc_crystal_place(const gc_crystal *crystal, int64_t row, int64_t column) {
    int64_t laps = row / crystal->rows;
    if (laps * crystal->rows > row) laps--;
    int64_t across = (column - laps * crystal->shift) % crystal->columns;
    if (across < 0) across += crystal->columns;
    return (int)((row - laps * crystal->rows) * crystal->columns + across);
}

static uint64_t low_bits(int count) {
    return count < GC_MAX_CRYSTAL_CELLS ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static uint64_t moved_down(const gc_crystal *crystal, uint64_t xs) {
    const int columns = crystal->columns, shift = crystal->shift;
    uint64_t last = xs >> (crystal->rows - 1) * columns;
    if (shift) last = (last >> shift | last << (columns - shift)) & low_bits(columns);
    if (crystal->rows == 1) return last;
    return (xs << columns | last) & low_bits(gc_crystal_size(crystal));
}

void gc_crystal_phases(const gc_crystal *crystal, uint64_t xs[GC_MAX_CRYSTAL_CELLS]) {
    const int columns = crystal->columns, size = gc_crystal_size(crystal);
    assert(size <= GC_MAX_CRYSTAL_CELLS && crystal->shift < columns);
    uint64_t last_column = 0;
    for (int place = columns - 1; place < size; place += columns)
        last_column |= UINT64_C(1) << place;
    xs[0] = crystal->xs;
    for (int first = 0; first < size; first += columns) {
        if (first) xs[first] = moved_down(crystal, xs[first - columns]);
        for (uint64_t *at = xs + first; at < xs + first + columns - 1; at++)
            at[1] = (*at & ~last_column) << 1 | (*at & last_column) >> (columns - 1);
    }
}

/* The bit of the crystal that a turn takes to this cell. */
static int place_before(const gc_crystal *crystal, unsigned turn, int row, int column) {
    if (turn & GC_FLIP_ROWS) row = -row;
    if (turn & GC_FLIP_COLUMNS) column = -column;
    if (turn & GC_TRANSPOSE) return gc_crystal_place(crystal, column, row);
    return gc_crystal_place(crystal, row, column);
}

gc_crystal gc_crystal_turn(const gc_crystal *crystal, unsigned turn) {
    const int size = gc_crystal_size(crystal);
    gc_crystal turned = {.columns = crystal->columns};
    if (turn & GC_TRANSPOSE) turned.columns = gc_crystal_row_period(crystal);
    turned.rows = size / turned.columns;
    while (place_before(crystal, turn, turned.rows, turned.shift)) turned.shift++;
    for (int place = 0; crystal->xs && place < size; place++) {
        int before = place_before(crystal, turn, place / turned.columns, place % turned.columns);
        turned.xs |= (crystal->xs >> before & 1) << place;
    }
    return turned;
}

/* How many of the numbers below `total` leave `rest` when divided by `period`. */
static int64_t times_met(int64_t total, int64_t period, int64_t rest) {
    return total / period + (rest < total % period);
}

/* Counts the cells of the board that fall on each bit of the crystal. */
static void tally_cells(const gc_crystal *crystal, const gridcert_board *board, int64_t *tally) {
    const int64_t rows = board->cells ? board->height : gc_crystal_row_period(crystal);
    const int64_t columns = board->cells ? board->length : crystal->columns;
    for (int64_t row = 0; row < rows; row++) {
        const int64_t repeats = times_met(board->height, rows, row);
        int place = gc_crystal_place(crystal, row, 0);
        const int end = place - place % crystal->columns + crystal->columns;
        for (int64_t column = 0; column < columns; column++) {
            if (board->cells)
                tally[place] += board->cells[row * columns + column] != GC_HOLE;
            else
                tally[place] += repeats * times_met(board->length, columns, column);
            if (++place == end) place -= crystal->columns;
        }
    }
}

void gc_crystal_counts(const gc_crystal *crystal, const gridcert_board *board,
                       int64_t counts[GC_MAX_CRYSTAL_CELLS]) {
    int64_t tally[GC_MAX_CRYSTAL_CELLS] = {0};
    uint64_t phases[GC_MAX_CRYSTAL_CELLS] = {0};
    tally_cells(crystal, board, tally);
    gc_crystal_phases(crystal, phases);
    for (int phase = 0; phase < gc_crystal_size(crystal); phase++) {
        counts[phase] = 0;
        for (uint64_t xs = phases[phase]; xs; xs &= xs - 1)
            counts[phase] += tally[__builtin_ctzll(xs)];
    }
}

void gc_crystal_lay(const gc_crystal *crystal, const gridcert_board *board,
                    gridcert_placement *placement) {
    assert(placement->length == board->length && placement->height == board->height);
    for (int64_t row = 0, cell = 0; row < board->height; row++) {
        int place = gc_crystal_place(crystal, row, 0);
        const int end = place - place % crystal->columns + crystal->columns;
        for (int64_t column = 0; column < board->length; column++, cell++) {
            if (!board->cells || board->cells[cell] == GC_FREE)
                placement->cells[cell] = crystal->xs >> place & 1 ? GC_X : GC_FREE;
            if (++place == end) place -= crystal->columns;
        }
    }
}

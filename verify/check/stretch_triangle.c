/* A triangle that stretches. A cell has three depths, one from each side, which add up to the side
 * less 1. The seam says that a period may be moved from one depth to another, as long as both stay
 * AT or more, and the cell will hold the same.
 *
 * In a triangle that is a period larger, each cell takes a period off any depth that stays AT or
 * more. By the seam it does not matter which, and the larger triangle has the seam too. Let no copy
 * span more than T in any depth. If the side is 3 AT + 2 PERIOD + 3 T or more, all of a copy on the
 * larger triangle can take its period off one depth, so it sees what a copy saw on the smaller.
 *
 * The cells that come from one cell in this way are as many as the ways to share the periods among
 * three depths or fewer. So the Xs are a polynomial of degree 2 in the number of periods. */
#include "stretch.h"

#include <inttypes.h>
#include <string.h>

enum { SIDES = 3, MOST_SIDE = 4096 };

typedef struct depths {
    int64_t from[SIDES];
} depths;

static depths depths_of(int64_t side, int64_t row, int64_t column) {
    return (depths){{column, row - column, side - 1 - row}};
}

static char cell_at(const check_board *board, depths at) {
    return check_cell(board, at.from[0] + at.from[1], at.from[0]);
}

static bool keeps_seam(const check_board *board, const check_stretch *seam, depths at) {
    bool holds = true;
    for (int to = 0; to < SIDES; to++)
        for (int from = 0; from < SIDES; from++) {
            depths moved = at;
            moved.from[from] -= seam->column_period;
            if (moved.from[from] < seam->column_at || moved.from[to] < seam->column_at) continue;
            moved.from[to] += seam->column_period;
            holds &= cell_at(board, moved) == cell_at(board, at);
        }
    return holds;
}

/* Each period comes off the greatest depth. */
static int64_t count_after(checker *self, const check_board *board, int64_t period, int periods) {
    const int64_t side = board->length + periods * period;
    int64_t count = 0;
    for (int64_t row = 0; row < side; row++) {
        check_spend(self, 16 * (uint64_t)row);
        for (int64_t column = 0; column <= row; column++) {
            depths at = depths_of(side, row, column);
            for (int k = 0; k < periods; k++) {
                const int deeper = at.from[1] > at.from[0];
                at.from[at.from[2] > at.from[deeper] ? 2 : deeper] -= period;
            }
            count += cell_at(board, at) == 'X';
        }
    }
    return count;
}

static void read_seam(checker *self, const check_board *board, check_stretch *read) {
    const int64_t side = board->length, span = board->rule->rows + board->rule->columns - 2;
    read->column_at = check_number(self, 0, MOST_SIDE);
    const int64_t period = read->column_period = check_number(self, 1, MOST_SIDE);
    REQUIRE(self, side >= 3 * read->column_at + 2 * period + 3 * span,
            "the triangle has no room for that seam");
    for (int64_t row = 0; row < side; row++) {
        check_spend(self, 32 * (uint64_t)row);
        for (int64_t column = 0; column <= row; column++)
            REQUIRE(self, keeps_seam(board, read, depths_of(side, row, column)),
                    "the triangle's seam is false at row %" PRId64 ", column %" PRId64, row,
                    column);
    }
    const int64_t once = count_after(self, board, period, 1);
    read->column_gain = once - read->count;
    read->crossing_gain = count_after(self, board, period, 2) - once - read->column_gain;
}

check_stretch check_read_triangle(checker *self, const check_rule *rule, bool exchanges) {
    const int64_t side = check_number(self, 1, MOST_SIDE);
    char *cells = check_triangle_cells(self, side);
    for (int64_t row = 0; row < side; row++) {
        char *drawn = check_drawing(self, row + 1, 1, "X.");
        memcpy(cells + row * side, drawn, (size_t)row + 1);
        check_release(self, drawn);
    }
    check_board board = {side, side, .rule = rule};
    check_stretch read = {side, side, cells, .is_triangle = true};
    read.count = check_take_cells(self, &board, cells, exchanges);
    if (check_accept(self, "repeat")) read_seam(self, &board, &read);
    return read;
}

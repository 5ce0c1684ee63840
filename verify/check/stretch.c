/* Why a stretched board is legal. Let no pattern be wider than T + 1 columns, and let the T columns
 * from AT come again PERIOD columns on. Insert the block of PERIOD columns from AT once more, or
 * leave it out. The new board agrees with the old one counted from the left, and with the old one
 * counted from the right, and the two parts share T columns. So any T + 1 adjacent columns lie in
 * one part, also where they hang over a border or wrap, and a copy of a pattern sees there just
 * what one saw on the old board. Both seams are still seams on a board that has grown, and the row
 * seam on one that has shrunk. The same goes for rows. A statement is a pattern too, of a subject
 * and all in its sight, if it has no slider and its steps land apart. */
#include "stretch.h"

#include <inttypes.h>

void check_seam(checker *self, const check_board *board, int64_t at, int64_t down, int64_t right) {
    const int64_t thickness = (down ? board->rule->rows : board->rule->columns) - 1;
    const int64_t side = down ? board->height : board->length;
    const int64_t across = down ? board->length : board->height;
    REQUIRE(self, at + down + right + thickness <= side,
            "the board has no room for a seam %" PRId64 " thick", thickness);
    for (int64_t rank = at; rank < at + thickness; rank++)
        for (int64_t k = 0; k < across; k++) {
            const int64_t row = down ? rank : k, column = down ? k : rank;
            REQUIRE(self,
                    check_cell(board, row, column) == check_cell(board, row + down, column + right),
                    "the seam is false at row %" PRId64 ", column %" PRId64, row, column);
        }
}

int64_t check_block_count(const check_board *board, int64_t row, int64_t rows, int64_t column,
                          int64_t columns) {
    int64_t count = 0;
    for (int64_t r = row; r < row + rows; r++)
        for (int64_t c = column; c < column + columns; c++) count += check_cell(board, r, c) == 'X';
    return count;
}

int64_t check_take_cells(checker *self, check_board *board, char *cells, bool exchanges) {
    board->cells = cells;
    check_legal_count(self, board);
    for (int64_t k = 0; exchanges && k < board->length * board->height; k++)
        if (cells[k] != '#') cells[k] = cells[k] == 'X' ? '.' : 'X';
    return check_block_count(board, 0, board->height, 0, board->length);
}

check_stretch check_read_stretch(checker *self, const check_board *puzzle, bool exchanges) {
    check_board board = *puzzle;
    check_stretch read = {0};
    read.length = board.length = check_number(self, 1, INT32_MAX);
    read.height = board.height = check_number(self, 1, INT32_MAX);
    char *cells = check_drawing(self, board.length, board.height, "X.");
    read.count = check_take_cells(self, &board, cells, exchanges);
    read.cells = cells;
    if (check_accept(self, "repeat-columns")) {
        read.column_at = check_number(self, 0, INT32_MAX);
        read.column_period = check_number(self, 1, INT32_MAX);
        check_seam(self, &board, read.column_at, 0, read.column_period);
    }
    if (check_accept(self, "repeat-rows")) {
        read.row_at = check_number(self, 0, INT32_MAX);
        read.row_period = check_number(self, 1, INT32_MAX);
        check_seam(self, &board, read.row_at, read.row_period, 0);
    }
    read.column_gain =
        check_block_count(&board, 0, board.height, read.column_at, read.column_period);
    read.row_gain = check_block_count(&board, read.row_at, read.row_period, 0, board.length);
    read.crossing_gain =
        check_block_count(&board, read.row_at, read.row_period, read.column_at, read.column_period);
    return read;
}

/* Sets `blocks` to the number that take the stored side to `side`. False if none from -1 does. */
static bool reaches(int64_t stored, int64_t period, int64_t side, int64_t *blocks) {
    *blocks = period ? (side - stored) / period : 0;
    return *blocks >= -1 && stored + *blocks * period == side;
}

/* No term is larger than the cells of a board whose sides are below 2^31. */
int64_t check_stretch_count(const check_stretch *stretch, int64_t length, int64_t height) {
    int64_t across = 0, down = 0;
    if (!reaches(stretch->length, stretch->column_period, length, &across)) return -1;
    if (stretch->is_triangle && across < 0) return -1;
    if (stretch->is_triangle)
        return stretch->count + across * stretch->column_gain +
               across * (across - 1) / 2 * stretch->crossing_gain;
    if (!reaches(stretch->height, stretch->row_period, height, &down)) return -1;
    const int64_t row_gain = stretch->row_gain + across * stretch->crossing_gain;
    return stretch->count + across * stretch->column_gain + down * row_gain;
}

/* The rule of the puzzle. */
#include "core.h"

#include <inttypes.h>

char check_cell(const check_board *board, int64_t row, int64_t column) {
    if (row < 0 || column < 0 || row >= board->height || column >= board->length) return '#';
    return board->cells[row * board->length + column];
}

int64_t check_legal_count(checker *self, const check_board *grid) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int64_t count = 0;
    for (int64_t row = 0; row < grid->height; row++) {
        check_spend(self, 16 * (uint64_t)grid->length);
        for (int64_t column = 0; column < grid->length; column++) {
            if (check_cell(grid, row, column) != 'X') continue;
            count++;
            for (int k = 0; k < 4; k++) {
                /* Each line of Xs is measured from its first cell alone, so time is linear. */
                int64_t down = steps[k][0], right = steps[k][1], size = 1;
                if (check_cell(grid, row - down, column - right) == 'X') continue;
                while (check_cell(grid, row + size * down, column + size * right) == 'X') size++;
                REQUIRE(self, size < grid->run,
                        "%" PRId64 " Xs stand in a line from row %" PRId64 ", column %" PRId64,
                        size, row, column);
            }
        }
    }
    return count;
}

/* Every board to 200 by 200, as the theorem serves it, is legal and has the theorem's value. */
#include "tests/support/boards.h"

#include <gridcert/theorem.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>

static void every_board_is_legal_and_counted(void **state) {
    (void)state;
    for (int64_t length = 1; length <= 200; length++)
        for (int64_t height = 1; height <= 200; height++) {
            const gridcert_board board = GC_RUN_BOARD(length, height, 3, NULL);
            gridcert_placement *placement = gc_placement_new(&board);
            for (int64_t row = 0; row < height; row++)
                assert_int_equal(gridcert_theorem_row(length, height, row, 0, (size_t)length,
                                                      placement->cells + row * length, NULL),
                                 GRIDCERT_OK);
            int64_t value = 0;
            assert_int_equal(gridcert_theorem_value(length, height, &value, NULL), GRIDCERT_OK);
            assert_int_equal(gc_placement_count(placement), value);
            assert_true(is_legal_placement(&board, placement));
            free(placement);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_board_is_legal_and_counted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

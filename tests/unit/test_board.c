#include "models/puzzle/sets.h"
#include "models/system/packing.h"
#include "tests/support/boards.h"
#include "tests/support/messages.h"

#include <gridcert/board.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void shapes_read_as_people_type_them(void **state) {
    (void)state;
    const char *forms[] = {".X#\n.\n#..\n",       "\n \n.x#\r\n.  \r\n#..\t\r\n\r\n",
                           "  .X\n  .\n  #..",    ". X #\n.\n# . .",
                           ".\tX\t#\n.\n#\t.\t.", ".,X,#,\n.,#,#,\n#,.,.,\n,,\n"};
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++) {
        gridcert_board *board = shape_of(forms[k], 3);
        assert_int_equal(gridcert_board_length(board), 3);
        assert_int_equal(gridcert_board_height(board), 3);
        assert_memory_equal(board->cells, ".X#.###..", 9);
        gridcert_board_free(board);
    }
    gridcert_board *plain = shape_of("...\n...", 4);
    assert_int_equal(gridcert_board_describe(plain).outline, GRIDCERT_RECTANGLE);
    assert_int_equal(gridcert_board_describe(plain).run, 4);
    gridcert_board_free(plain);
}

static void bad_shapes_are_explained(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"", "s: line 1: there is no row"},
        {"..\n.o", "s: line 2: cell 2 is 'o'"},
        {"\xe2\x80\xa6.", "cell 1 is '\xe2\x80\xa6'"},
        {"..\x01", "cell 3 is '\\x01'"},
        {"\n..\n\n..",
         "s: line 3: a blank line between rows is ambiguous; delete it, or write '#'"},
        {" .\n...", "s: line 2: the space before cell 1 is uneven"},
        {"...\n. .", "s: line 2: the space before cell 2 is uneven"},
        {"\n...\n..X\n.X\nX",
         "s: line 3: the required Xs already form a run of 3, at (1, 2) (2, 1) (3, 0)"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board *board;
        gridcert_error error;
        const char *text = cases[k][0];
        assert_int_equal(gridcert_board_parse_shape(text, strlen(text), "s", gc_run_rule(3),
                                                    GRIDCERT_WRAP_NONE, &board, &error),
                         GRIDCERT_BAD_INPUT);
        assert_null(board);
        assert_contains(error.message, cases[k][1]);
        assert_int_equal(gridcert_board_parse_shape(text, strlen(text), "s", gc_run_rule(3),
                                                    GRIDCERT_WRAP_NONE, &board, NULL),
                         GRIDCERT_BAD_INPUT);
    }
}

static void sizes_and_runs_have_limits(void **state) {
    (void)state;
    const int64_t cases[][3] = {{0, 1, 3}, {1, INT64_C(1) << 31, 3}, {1, 1, 1}, {1, 1, 65}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board *board;
        assert_int_equal(
            gridcert_board_rectangle(cases[k][0], cases[k][1], (int)cases[k][2], &board, NULL),
            GRIDCERT_BAD_INPUT);
    }
}

/* OEIS A181218 counts the legal n x n boards. */
static void the_runs_admit_the_published_number_of_boards(void **state) {
    (void)state;
    const int64_t published[] = {2, 16, 230, 10732, 1495392};
    for (int n = 1; n <= 5; n++) {
        gridcert_board board = GC_RUN_BOARD(n, n, 3, NULL);
        assert_int_equal(brute_force(&board).legal_boards, published[n - 1]);
        if (n == 5) break;
        unsigned masks[64] = {0}, count = 0;
        for (gc_sets sets = {.board = &board}; gc_sets_next(&sets); count++)
            for (int k = 0; k < 3; k++) masks[count] |= 1U << sets.set.cells[k];
        int64_t legal = 0;
        for (unsigned xs = 0; xs < 1U << n * n; xs++) {
            unsigned k = 0;
            while (k < count && (xs & masks[k]) != masks[k]) k++;
            legal += k == count;
        }
        assert_int_equal(legal, published[n - 1]);
    }
}

static void counting_bounds_hold_for_any_rule_and_wrap(void **state) {
    (void)state;
    gc_random random = {5};
    int tight = 0;
    for (int trial = 0; trial < 600; trial++) {
        gridcert_board *board = random_puzzle(&random, 4, 4);
        int64_t maximum = brute_force(board).maximum;
        assert_true(gc_counting_bound(board) >= maximum);
        tight += gc_counting_bound(board) == maximum;
        gridcert_board_free(board);
    }
    assert_true(tight > 100);
    assert_int_equal(gc_counting_bound(&GC_RUN_BOARD(1000000, 1000000, 5, NULL)), 800000000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_read_as_people_type_them),
        cmocka_unit_test(bad_shapes_are_explained),
        cmocka_unit_test(sizes_and_runs_have_limits),
        cmocka_unit_test(the_runs_admit_the_published_number_of_boards),
        cmocka_unit_test(counting_bounds_hold_for_any_rule_and_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the stored theorems serve, against the boards themselves, the OEIS and the DP. */
#include "tests/support/boards.h"
#include "tests/support/engines.h"

#include <gridcert/prove.h>
#include <gridcert/theorem.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>

static const int stored_runs[] = {2, 3, 4, 5, 7};

static int64_t value_of(int run, int64_t length, int64_t height) {
    int64_t value = 0;
    const gridcert_theorem *theorem = gridcert_theorem_stored(gc_run_rule(run));
    assert_int_equal(gridcert_theorem_maximum(theorem, length, height, &value, NULL), GRIDCERT_OK);
    return value;
}

static void assert_legal_and_counted(int run, int64_t length, int64_t height) {
    const gridcert_board board = GC_RUN_BOARD(length, height, run, NULL);
    const gridcert_theorem *theorem = gridcert_theorem_stored(board.rule);
    gridcert_placement *placement =
        theorem_window(theorem, length, height, (gridcert_window){0, 0, height, length});
    assert_int_equal(gc_placement_count(placement), value_of(run, length, height));
    assert_true(is_legal_placement(&board, placement));
    free(placement);
}

static void every_board_to_100_is_legal_and_counted(void **state) {
    (void)state;
    for (size_t k = 0; k < sizeof stored_runs / sizeof *stored_runs; k++)
        for (int64_t length = 1; length <= 100; length++)
            for (int64_t height = 1; height <= 100; height++)
                assert_legal_and_counted(stored_runs[k], length, height);
}

/* The squares are OEIS A181023, and the others from A181024 to A181027. */
static void run_4_has_the_published_values(void **state) {
    (void)state;
    static const int squares[] = {1,  4,  9,  12,  18,  26,  36,  44, 56,
                                  68, 84, 96, 113, 131, 152, 172, 193};
    static const int others[][3] = {
        {4, 3, 9},    {5, 3, 12},    {6, 1, 5},     {6, 5, 22},    {7, 3, 18},    {7, 4, 20},
        {8, 4, 23},   {8, 6, 34},    {9, 4, 26},    {10, 2, 16},   {10, 5, 35},   {10, 8, 56},
        {11, 1, 9},   {11, 8, 60},   {11, 9, 68},   {12, 2, 18},   {12, 3, 27},   {12, 10, 82},
        {13, 11, 97}, {13, 12, 105}, {15, 12, 120}, {15, 13, 131}, {17, 14, 160}, {17, 15, 171}};
    for (int side = 1; side <= (int)(sizeof squares / sizeof *squares); side++)
        assert_int_equal(value_of(4, side, side), squares[side - 1]);
    for (size_t k = 0; k < sizeof others / sizeof *others; k++)
        assert_int_equal(value_of(4, others[k][0], others[k][1]), others[k][2]);
    assert_int_equal(value_of(4, INT32_MAX, INT32_MAX), INT64_C(3074457342754947073));
}

/* The best phase of the crystal P[(a c + b r + phase) mod 12], counted cell by cell. */
static int64_t best_crystal(int length, int height) {
    static const char cycle[] = "XX.XXX..XXX.";
    static const int slopes[][2] = {{1, 2}, {1, 10}, {2, 1}, {10, 1}};
    int64_t best = 0;
    for (int k = 0; k < 4 * 12; k++) {
        const int *slope = slopes[k / 12];
        int64_t count = 0;
        for (int row = 0; row < height; row++)
            for (int column = 0; column < length; column++)
                count += cycle[(slope[0] * column + slope[1] * row + k) % 12] == 'X';
        if (count > best) best = count;
    }
    return best;
}

static void run_4_is_its_crystal_with_three_exceptions(void **state) {
    (void)state;
    for (int height = 12; height <= 60; height++)
        for (int length = height; length <= 60; length++) {
            int64_t expected = best_crystal(length, height);
            if (height == 12 && length == 13) expected = 105;
            if (height == 12 && length == 14) expected = 114;
            if (height == 15 && length == 15) expected = 152;
            assert_int_equal(value_of(4, length, height), expected);
        }
}

static void assert_the_dp_agrees(int run, int longest) {
    const gridcert_options options = {.method = GRIDCERT_METHOD_DP};
    for (int64_t length = 1; length <= longest; length++)
        for (int64_t height = 1; height <= length; height++) {
            const gridcert_board board = GC_RUN_BOARD(length, height, run, NULL);
            gridcert_result result;
            assert_int_equal(gridcert_prove(&board, GRIDCERT_GOAL_VALUE, &options, &result, NULL),
                             GRIDCERT_OK);
            assert_int_equal(result.method, GRIDCERT_METHOD_DP);
            assert_int_equal(result.lower, value_of(run, length, height));
            gridcert_result_release(&result);
        }
}

static void the_dp_agrees_from_nothing(void **state) {
    (void)state;
    assert_the_dp_agrees(2, 12);
    assert_the_dp_agrees(4, 20);
    assert_the_dp_agrees(5, 9);
    assert_the_dp_agrees(7, 9);
}

/* Frees the board. */
static void assert_both_methods_agree(gridcert_board *board) {
    static const gridcert_method methods[] = {GRIDCERT_METHOD_DP, GRIDCERT_METHOD_THEOREM};
    gridcert_result results[2];
    for (int k = 0; k < 2; k++) {
        const gridcert_options options = {.method = methods[k]};
        assert_int_equal(gridcert_prove(board, GRIDCERT_GOAL_VALUE, &options, &results[k], NULL),
                         GRIDCERT_OK);
        assert_int_equal(results[k].method, methods[k]);
        gridcert_result_release(&results[k]);
    }
    assert_int_equal(results[0].lower, results[1].lower);
    gridcert_board_free(board);
}

static void the_dp_agrees_on_covers(void **state) {
    (void)state;
    static const int sizes[][2] = {{201, 4}, {150, 7}, {90, 9}, {47, 13},
                                   {33, 15}, {31, 17}, {23, 22}};
    static const int sides[] = {29, 34, 41};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++)
        assert_both_methods_agree(
            rectangle_of(sizes[k][0], sizes[k][1], "cover:grid", GRIDCERT_WRAP_NONE));
    gridcert_rule *rule = rule_of("cover:grid");
    for (size_t k = 0; k < sizeof sides / sizeof *sides; k++) {
        gridcert_board *board;
        assert_int_equal(gridcert_board_hexagonal(GRIDCERT_TRIANGLE, sides[k], rule, &board, NULL),
                         GRIDCERT_OK);
        assert_both_methods_agree(board);
    }
    gridcert_rule_free(rule);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_board_to_100_is_legal_and_counted),
        cmocka_unit_test(run_4_has_the_published_values),
        cmocka_unit_test(run_4_is_its_crystal_with_three_exceptions),
        cmocka_unit_test(the_dp_agrees_from_nothing),
        cmocka_unit_test(the_dp_agrees_on_covers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "src/solve/prove.h"
#include "tests/support/boards.h"
#include "tests/support/messages.h"
#include "tests/support/published.h"

#include <stdatomic.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Whatever the status, the board, the bounds and the certificate must tell one story. */
static void expect_consistent(const gridcert_board *board, const gridcert_result *result) {
    assert_true(is_legal_placement(board, result->placement));
    assert_int_equal(gridcert_placement_count(result->placement), result->lower);
    if (!result->certificate) return;
    gridcert_claim claim;
    assert_int_equal(
        gridcert_check(NULL, result->certificate, result->certificate_size, NULL, &claim, NULL), 0);
    assert_int_equal(claim.lower, result->lower);
    assert_int_equal(claim.upper, result->upper);
    assert_int_equal(claim.length, board->length);
    assert_int_equal(claim.run, board->rule->run);
    assert_int_equal(claim.is_shape, board->cells != NULL);
}

static void expect_proven(const gridcert_board *board, gridcert_goal goal, gridcert_method method,
                          int64_t value) {
    gridcert_result result;
    gridcert_error error;
    if (gridcert_prove(board, goal, &(gridcert_options){.method = method}, &result, &error))
        fail_msg("%s", error.message);
    assert_int_equal(result.lower, value);
    assert_int_equal(result.upper, value);
    assert_int_equal(result.certificate != NULL, goal == GRIDCERT_GOAL_CERTIFICATE);
    expect_consistent(board, &result);
    if (method == GRIDCERT_METHOD_ALL) {
        assert_int_equal(result.attempt_count, 3);
        assert_true(result.attempts[1].checked && result.attempts[2].checked);
    }
    gridcert_result_release(&result);
}

static void reproduces_the_published_values(void **state) {
    (void)state;
    for (int l = 1; l <= PUBLISHED_MAX_SIDE; l++)
        for (int h = 1; h <= PUBLISHED_MAX_SIDE; h++) {
            gridcert_board board = GC_RUN_BOARD(l, h, 3, NULL);
            int64_t value = published_value(l, h, 3);
            if (value) expect_proven(&board, GRIDCERT_GOAL_VALUE, GRIDCERT_METHOD_AUTO, value);
            if (value) expect_proven(&board, GRIDCERT_GOAL_PROOF, GRIDCERT_METHOD_DP, value);
        }
    for (int n = 1; n <= 8; n++)
        expect_proven(&GC_RUN_BOARD(n, n, 4, NULL), GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_AUTO,
                      published_value(n, n, 4));
}

/* Public solutions gave 25 for 7x7, 72 for 12x12 and 144 for 17x17, from blocks. Another fitted a
 * formula to short boards of width 3, and one kept scores in a signed byte. */
static void avoids_the_wrong_answers_on_record(void **state) {
    (void)state;
    const int cases[][3] = {{7, 7, 26}, {12, 12, 74}, {17, 17, 146}, {11, 3, 19}, {16, 16, 130}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board board = GC_RUN_BOARD(cases[k][0], cases[k][1], 3, NULL);
        expect_proven(&board, GRIDCERT_GOAL_VALUE, GRIDCERT_METHOD_AUTO, cases[k][2]);
        expect_proven(&board, GRIDCERT_GOAL_PROOF, GRIDCERT_METHOD_DP, cases[k][2]);
    }
}

static void three_provers_agree_with_brute_force(void **state) {
    (void)state;
    gc_random random = {6};
    for (int run = 2; run <= 6; run++) {
        for (int l = 1; l <= 6; l++)
            for (int h = 1; l * h <= 18 && h <= 6; h++) {
                gridcert_board board = GC_RUN_BOARD(l, h, run, NULL);
                expect_proven(&board, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_ALL,
                              brute_force(&board).maximum);
            }
        for (int trial = 0; trial < 25; trial++) {
            gridcert_board *shape = random_shape(&random, run < 5 ? 5 : 7, run < 5 ? 5 : 3, run);
            expect_proven(shape, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_ALL,
                          brute_force(shape).maximum);
            gridcert_board_free(shape);
        }
    }
}

static void three_provers_agree_on_any_rule(void **state) {
    (void)state;
    gc_random random = {10};
    int stars = 0, pluses = 0, one_way = 0, wrapped = 0, shapes = 0;
    for (int trial = 0; trial < 250; trial++) {
        gridcert_board *board = random_puzzle(&random, 5, 4);
        const int64_t maximum = brute_force(board).maximum;
        expect_proven(board, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_ALL, maximum);
        expect_proven(board, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_AUTO, maximum);
        stars += board->rule->has_star;
        pluses += board->rule->has_plus;
        one_way += !gc_rule_keeps(board->rule, GC_TRANSPOSE);
        wrapped += board->wrap != GRIDCERT_WRAP_NONE;
        shapes += board->cells != NULL;
        gridcert_board_free(board);
    }
    assert_true(stars > 20 && pluses > 20 && one_way > 20 && wrapped > 20 && shapes > 20);
}

static void shapes_with_nothing_to_choose(void **state) {
    (void)state;
    const char *texts[] = {"#", "X#\n#", "XX\n#"};
    for (int k = 0; k < 3; k++) {
        gridcert_board *shape = shape_of(texts[k], 3);
        for (gridcert_method method = GRIDCERT_METHOD_AUTO; method <= GRIDCERT_METHOD_ILP; method++)
            expect_proven(shape, GRIDCERT_GOAL_CERTIFICATE, method, k);
        gridcert_board_free(shape);
    }
}

static void auto_chooses_by_the_board(void **state) {
    (void)state;
    const int cases[][4] = {
        {16, 16, 3, GRIDCERT_METHOD_DP},      {17, 12, 3, GRIDCERT_METHOD_THEOREM},
        {11, 100, 3, GRIDCERT_METHOD_DP},     {100, 11, 3, GRIDCERT_METHOD_DP},
        {101, 1, 3, GRIDCERT_METHOD_THEOREM}, {99, 99, 6, GRIDCERT_METHOD_DP},
        {12, 12, 2, GRIDCERT_METHOD_DP},      {13, 2, 2, GRIDCERT_METHOD_THEOREM}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board board = GC_RUN_BOARD(cases[k][0], cases[k][1], cases[k][2], NULL);
        const gc_request request =
            gc_request_for(&board, GRIDCERT_GOAL_CERTIFICATE, GRIDCERT_METHOD_AUTO, NULL);
        assert_int_equal(request.theorem && !request.avoids_theorem,
                         cases[k][3] == GRIDCERT_METHOD_THEOREM);
        assert_false(
            gc_request_for(&board, GRIDCERT_GOAL_VALUE, GRIDCERT_METHOD_AUTO, NULL).avoids_theorem);
    }
}

static bool count_down(void *context) {
    return atomic_fetch_sub((atomic_int *)context, 1) <= 0;
}

static void cancelling_at_any_moment_leaves_true_bounds(void **state) {
    (void)state;
    const gridcert_board boards[] = {GC_RUN_BOARD(7, 7, 3, NULL), GC_RUN_BOARD(6, 6, 4, NULL)};
    for (size_t k = 0; k < 2; k++)
        for (gridcert_method method = GRIDCERT_METHOD_AUTO; method <= GRIDCERT_METHOD_ILP; method++)
            for (int polls = 0; polls < 600; polls += 1 + polls / 2) {
                atomic_int left = polls;
                gridcert_options options = {
                    .method = method, .cancelled = count_down, .context = &left};
                gridcert_result result;
                gridcert_status status =
                    gridcert_prove(&boards[k], GRIDCERT_GOAL_CERTIFICATE, &options, &result, NULL);
                assert_int_equal(status, result.lower < result.upper ? GRIDCERT_UNDECIDED : 0);
                assert_in_range(26, result.lower, result.upper);
                assert_non_null(result.certificate);
                expect_consistent(&boards[k], &result);
                gridcert_result_release(&result);
            }
}

static void boards_too_large_to_hold_get_bounds(void **state) {
    (void)state;
    gridcert_board board = GC_RUN_BOARD(INT32_MAX, INT32_MAX, 3, NULL);
    gridcert_result result;
    gridcert_options options = {.method = GRIDCERT_METHOD_SAT};
    assert_int_equal(gridcert_prove(&board, GRIDCERT_GOAL_PROOF, &options, &result, NULL),
                     GRIDCERT_UNDECIDED);
    assert_in_range(INT64_C(2305843007066210306), result.lower, result.upper);
    assert_true(result.lower >= board.length * board.height / 2);
    assert_null(result.placement);
    gridcert_result_release(&result);
    board.rule = gc_run_rule(2);
    assert_int_equal(gridcert_prove(&board, GRIDCERT_GOAL_VALUE, NULL, &result, NULL), GRIDCERT_OK);
    assert_int_equal(result.lower, INT64_C(1) << 60);
    gridcert_result_release(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reproduces_the_published_values),
        cmocka_unit_test(avoids_the_wrong_answers_on_record),
        cmocka_unit_test(three_provers_agree_with_brute_force),
        cmocka_unit_test(three_provers_agree_on_any_rule),
        cmocka_unit_test(shapes_with_nothing_to_choose),
        cmocka_unit_test(auto_chooses_by_the_board),
        cmocka_unit_test(cancelling_at_any_moment_leaves_true_bounds),
        cmocka_unit_test(boards_too_large_to_hold_get_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

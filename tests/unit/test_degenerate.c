/* Every method agrees with brute force on the smallest puzzles, on one thread and on two. */
#include "tests/support/boards.h"
#include "verify/engines/theorem/theorem.h"

#include <gridcert/count.h>
#include <gridcert/prove.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { RANDOM_RULES = 3, LONGEST_SIDE = 4 };

static void expect_maximum(const gridcert_board *board, const gridcert_options *options,
                           gridcert_goal goal, int64_t maximum) {
    gridcert_result result;
    gridcert_error error;
    if (gridcert_prove(board, goal, options, &result, &error))
        fail_msg("%s on %dx%d, wrap %d: %s", gridcert_method_name(options->method),
                 (int)board->length, (int)board->height, (int)board->wrap, error.message);
    assert_int_equal(result.lower, maximum);
    assert_int_equal(result.upper, maximum);
    if (result.placement) assert_true(is_legal_placement(board, result.placement));
    if (goal == GRIDCERT_GOAL_CERTIFICATE && options->method != GRIDCERT_METHOD_THEOREM) {
        gridcert_claim claim;
        assert_int_equal(
            gridcert_check(NULL, result.certificate, result.certificate_size, NULL, &claim, NULL),
            GRIDCERT_OK);
        assert_true(claim.lower == maximum && claim.upper == maximum);
    }
    gridcert_result_release(&result);
}

static bool count_board(void *listed, const gridcert_placement *placement) {
    *(int64_t *)listed += placement != NULL;
    return true;
}

static void expect_count(const gridcert_board *board, const gridcert_options *options,
                         brute_answer expected) {
    gridcert_tally *tally;
    assert_int_equal(gridcert_count(board, true, options, &tally, NULL), GRIDCERT_OK);
    assert_int_equal(tally->upper, expected.maximum);
    assert_int_equal(strtol(tally->boards, NULL, 10), expected.optimal_boards);
    gridcert_tally_free(tally);

    int64_t listed = 0;
    assert_int_equal(gridcert_list(board, false, options, count_board, &listed, NULL), GRIDCERT_OK);
    assert_int_equal(listed, expected.optimal_boards);
}

static void expect_all_methods_agree(const gridcert_board *board) {
    const brute_answer expected = brute_force(board);
    for (unsigned threads = 1; threads <= 2; threads++) {
        gridcert_options options = {.threads = threads, .memory_limit = 256};
        expect_count(board, &options, expected);
        for (; options.method <= GRIDCERT_METHOD_ALL; options.method++) {
            if (options.method == GRIDCERT_METHOD_THEOREM &&
                !gc_theorem_covers(gridcert_theorem_stored(board->rule), board))
                continue;
            expect_maximum(board, &options, GRIDCERT_GOAL_VALUE, expected.maximum);
            expect_maximum(board, &options, GRIDCERT_GOAL_CERTIFICATE, expected.maximum);
        }
    }
}

/* Draws a shape whose cells are taken at random from `cells`. Returns whether it has a legal board.
 */
static bool try_shape(gc_random *random, const gridcert_rule *rule, gridcert_wrap wrap, int length,
                      int height, const char *cells) {
    char text[LONGEST_SIDE * (LONGEST_SIDE + 1)];
    size_t size = 0;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < length; column++)
            text[size++] = cells[gc_random_below(random, strlen(cells))];
        text[size++] = '\n';
    }
    gridcert_board *board;
    if (gridcert_board_parse_shape(text, size, "shape", rule, wrap, &board, NULL)) return false;
    const bool has_board = brute_force(board).maximum >= 0;
    if (has_board) expect_all_methods_agree(board);
    gridcert_board_free(board);
    return has_board;
}

static void every_method_agrees_with_brute_force(void **state) {
    (void)state;
    const char *named[] = {"run:3", "kings", "knights", "dominate:grid", "total:grid", "X"};
    const char *fillings[] = {".", "#", "#X", "..#X"};
    const size_t named_count = sizeof named / sizeof *named;
    gc_random random = {1};
    int solved = 0;
    for (size_t k = 0; k < named_count + RANDOM_RULES; k++) {
        gridcert_rule *rule = k < named_count ? rule_of(named[k]) : random_rule(&random);
        for (gridcert_wrap wrap = 0; wrap <= GRIDCERT_WRAP_BOTH; wrap++)
            for (size_t f = 0; f < sizeof fillings / sizeof *fillings; f++) {
                solved += try_shape(&random, rule, wrap, 1, 1, fillings[f]);
                for (int side = 1; side <= 2; side++) {
                    const int other = 2 + (int)gc_random_below(&random, LONGEST_SIDE - 1);
                    solved += try_shape(&random, rule, wrap, side, other, fillings[f]);
                    solved += try_shape(&random, rule, wrap, other, side, fillings[f]);
                }
            }
        gridcert_rule_free(rule);
    }
    assert_true(solved > 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_method_agrees_with_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

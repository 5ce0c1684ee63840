#include "tests/support/published.h"

#include <gridcert/gridcert.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void certify(gridcert_checker *checker, int side, int run, gridcert_method method) {
    gridcert_board *board;
    gridcert_result result;
    gridcert_claim claim;
    assert_int_equal(gridcert_board_rectangle(side, side, run, &board, NULL), GRIDCERT_OK);
    assert_int_equal(gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE,
                                    &(gridcert_options){.method = method}, &result, NULL),
                     GRIDCERT_OK);
    assert_int_equal(
        gridcert_check(checker, result.certificate, result.certificate_size, NULL, &claim, NULL),
        0);
    assert_int_equal(claim.lower, published_value(side, side, run));
    assert_int_equal(claim.upper, claim.lower);
    gridcert_result_release(&result);
    gridcert_board_free(board);
}

static void the_published_squares_have_certificates(void **state) {
    (void)state;
    gridcert_checker *checker = gridcert_checker_new();
    for (int side = 1; side <= PUBLISHED_MAX_SIDE; side++) {
        certify(checker, side, 3, GRIDCERT_METHOD_DP);
        if (side <= 8) certify(checker, side, 3, GRIDCERT_METHOD_ALL);
        if (side <= 10) certify(checker, side, 4, GRIDCERT_METHOD_AUTO);
    }
    gridcert_checker_free(checker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_squares_have_certificates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

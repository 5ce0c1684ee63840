/* Our natural numbers agree with GMP's, and a count never asks GMP for memory. */
#include "models/base/natural.h"
#include "models/base/random.h"
#include "tests/support/boards.h"

#include <gridcert/count.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static void expect_same(const gc_natural *number, const mpz_t expected) {
    const gc_budget budget = gc_budget_start(NULL);
    char *digits, *wanted = mpz_get_str(NULL, 10, expected);
    assert_int_equal(gc_natural_digits(number, &budget, &digits, NULL), GRIDCERT_OK);
    assert_string_equal(digits, wanted);
    free(digits);
    free(wanted);
}

static void arithmetic_agrees_with_gmp(void **state) {
    (void)state;
    gc_natural number = {0}, other = {0};
    mpz_t expected, view;
    mpz_init(expected);
    for (uint64_t step = 1; step <= 400; step++) {
        expect_same(&number, expected);
        const mp_limb_t limbs[] = {gc_mix(step), GMP_NUMB_MAX, step % 3 ? GMP_NUMB_MAX : 0};
        const size_t size = step % 150 ? 1 + gc_mix(~step) % 3 : 0;
        gc_natural_set(&other, limbs, size);
        mpz_roinit_n(view, limbs, (mp_size_t)size);
        if (step % 2) {
            gc_natural_add(&number, &other);
            mpz_add(expected, expected, view);
        } else {
            gc_natural_multiply(&number, &other);
            mpz_mul(expected, expected, view);
            assert_int_equal(gc_natural_divide(&number, step),
                             mpz_fdiv_q_ui(expected, expected, step));
        }
    }
    gc_natural_free(&number);
    gc_natural_free(&other);
    mpz_clear(expected);
}

static size_t gmp_allocations;

static void *counted_allocation(size_t size) {
    gmp_allocations++;
    return malloc(size);
}

static void counts_take_no_memory_from_gmp(void **state) {
    (void)state;
    mp_set_memory_functions(counted_allocation, NULL, NULL);
    const int64_t sizes[][2] = {{4, 4}, {600, 2}, {12, 12}};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++) {
        gridcert_board *board = rectangle_of(sizes[k][0], sizes[k][1], "kings", GRIDCERT_WRAP_NONE);
        gridcert_tally *tally;
        assert_int_equal(gridcert_count(board, true, NULL, &tally, NULL), GRIDCERT_OK);
        gridcert_tally_free(tally);
        gridcert_board_free(board);
    }
    assert_int_equal(gmp_allocations, 0);
    mp_set_memory_functions(NULL, NULL, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(arithmetic_agrees_with_gmp),
                                       cmocka_unit_test(counts_take_no_memory_from_gmp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

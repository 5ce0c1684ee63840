/* The shortest expression for values that repeat with a period. */
#include "models/base/random.h"
#include "src/theorem/fit.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static int64_t value_at(const void *context, int64_t length, int64_t height) {
    return gc_evaluate(context, length, height);
}

static bool fit(const gc_expression *source, int period, bool has_one_side, gc_expression *found) {
    const gc_values values = {
        value_at, source,       20,           period,
        true,     has_one_side, .modulus = 1, .spells_products = has_one_side};
    return gc_fit(&values, found);
}

static void known_formulas_come_in_their_usual_words(void **state) {
    (void)state;
    static const struct {
        gc_expression source;
        int period;
        bool has_one_side;
    } known[] = {{{"floor((l+2)(h+2)/5) - 4", .area = 1, 2, 2, -16, .divisor = 5}, 5, false},
                 {{"floor((n+2)^2/5) - 4", .area = 1, 2, 2, -16, .divisor = 5}, 5, true},
                 {{"floor((4lh - 2l - 2h)/5) + 4", .area = 4, -2, -2, 20, .divisor = 5}, 5, false},
                 {{"floor((n^2 + 7*n)/14) - 2", .area = 1, 7, 0, -23, .divisor = 14}, 7, true},
                 {{"ceil(2lh/3)", .area = 2, .constant = 2, .divisor = 3}, 3, false},
                 {{"ceil(l/3)*ceil(h/3)", .times = 1, .constant = 2, .divisor = 3}, 3, false},
                 {{"lh - floor(l/2)*floor(h/2)", 1, -1, .divisor = 2}, 4, false},
                 {{"lh", .area = 1, .divisor = 1}, 1, false}};
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        gc_expression found;
        assert_true(fit(&known[k].source, known[k].period, known[k].has_one_side, &found));
        assert_string_equal(found.text, known[k].source.text);
    }
}

static void what_fits_some_periods_fits_all(void **state) {
    (void)state;
    gc_random random = {21};
    for (int round = 0; round < 200; round++) {
        gc_expression source = {.divisor = 1 + (int64_t)gc_random_below(&random, 8),
                                .is_sorted = true};
        source.area = 1 + (int64_t)gc_random_below(&random, 7);
        source.longer = (int64_t)gc_random_below(&random, 9) - 4;
        source.shorter = (int64_t)gc_random_below(&random, 9) - 4;
        source.constant = (int64_t)gc_random_below(&random, 61) - 30;
        gc_expression found;
        assert_true(fit(&source, (int)source.divisor, false, &found));
        const int64_t l = 1 + (int64_t)gc_random_below(&random, 1000);
        const int64_t h = 1 + (int64_t)gc_random_below(&random, 1000);
        assert_int_equal(gc_evaluate(&found, l, h), gc_evaluate(&source, l, h));
    }
}

static int64_t stripes(const void *context, int64_t length, int64_t height) {
    (void)context;
    return length * ((height + 1) / 2) + (length % 2 && height % 2 ? 0 : 3 * length % 2);
}

static void other_values_have_none(void **state) {
    (void)state;
    gc_expression found;
    assert_false(gc_fit(&(gc_values){stripes, NULL, 20, 2, true, .modulus = 1}, &found));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_formulas_come_in_their_usual_words),
        cmocka_unit_test(what_fits_some_periods_fits_all),
        cmocka_unit_test(other_values_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

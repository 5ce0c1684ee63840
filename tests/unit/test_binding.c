/* What the binding adds to the library. The Python package and the page test each of its jobs. */
#include "tests/support/binding.h"
#include "tests/support/scratch.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "tests/support/messages.h"

#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *told(gridcert_status status, const char *job, const char *const *fields) {
    assert_int_equal(call_binding(job, fields, NULL, NULL, NULL), status);
    return binding_transcript();
}

static long number_after(const char *text, const char *name) {
    return strtol(strstr(text, name) + strlen(name), NULL, 10);
}

/* The fewest knights that cover 8x8 are 12 (OEIS A006075). */
static void standings_close_in_on_the_optimum(void **state) {
    (void)state;
    const char *text =
        told(GRIDCERT_OK, "solve",
             FIELDS("rule", "cover:knight", "length", "8", "height", "8", "watch", ""));
    long lower = 0, upper = 64, standings = 0;
    for (const char *at = text; (at = strstr(at, " lower=")) && strstr(at, "reached="); at++) {
        const long least = lower, most = upper;
        lower = number_after(at, "lower=");
        upper = number_after(at, "upper=");
        assert_in_range(lower, least, 12);
        assert_in_range(upper, 12, most);
        assert_in_range(number_after(at, "reached="), lower, 12);
        standings++;
    }
    assert_true(standings > 1 && lower == 12 && upper == 12);
    assert_true(strstr(text, "kind=board") < strstr(text, "upper=12 reached"));
}

static void an_answer_says_whether_it_cites_a_theorem(void **state) {
    (void)state;
#define SQUARE(side) "length", side, "height", side
    assert_contains(told(GRIDCERT_OK, "solve", FIELDS(SQUARE("5"))), "cites-theorem");
    assert_contains(told(GRIDCERT_OK, "solve", FIELDS(SQUARE("2000"), "certificate", "")),
                    "cites-theorem");
    assert_null(
        strstr(told(GRIDCERT_OK, "solve", FIELDS(SQUARE("5"), "certificate", "")), "cites"));
    const char *excerpt =
        told(GRIDCERT_OK, "solve", FIELDS(SQUARE("2000"), "rule", "run:5", "certificate", ""));
    assert_contains(excerpt, "method=theorem certificate=");
}

static void a_theorem_is_lent_saved_and_loaded(void **state) {
    (void)state;
    gridcert_call *derived, *loaded;
    assert_int_equal(
        call_binding("theorem", FIELDS("rule", "kings", "derive", ""), NULL, &derived, NULL), 0);
    assert_int_equal(call_binding("save", FIELDS("path", "kings.cert"), derived, NULL, NULL), 0);
    gridcert_call_free(derived);
    assert_int_equal(call_binding("load", FIELDS("path", "kings.cert"), NULL, &loaded, NULL), 0);
    assert_int_equal(call_binding("look-up", FIELDS(SQUARE("101")), loaded, NULL, NULL), 0);
    assert_contains(binding_transcript(), "lower=2601 ");
    gridcert_call_free(loaded);
    assert_contains(told(GRIDCERT_OK, "check", FIELDS("certificate-file", "kings.cert")),
                    "theorem= ");
}

static void a_call_that_lacks_a_field_is_refused(void **state) {
    (void)state;
    static const char *const jobs[] = {"solve", "count", "list", "score",   "judge", "picture",
                                       "check", "load",  "save", "look-up", "other"};
    for (size_t k = 0; k < sizeof jobs / sizeof *jobs; k++)
        told(GRIDCERT_BAD_INPUT, jobs[k], FIELDS("rule", "kings"));
    assert_contains(told(GRIDCERT_BAD_INPUT, "judge", FIELDS(SQUARE("2"))), "give a drawing");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(standings_close_in_on_the_optimum),
                                       cmocka_unit_test(an_answer_says_whether_it_cites_a_theorem),
                                       cmocka_unit_test(a_theorem_is_lent_saved_and_loaded),
                                       cmocka_unit_test(a_call_that_lacks_a_field_is_refused)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

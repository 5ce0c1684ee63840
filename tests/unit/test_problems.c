/* The tests, faults and tables behind packages and the gate. */
#include "src/judge/problems/problem.h"
#include "src/judge/problems/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static gc_judge start(gridcert_problem problem, int64_t max_side) {
    gc_judge judge;
    assert_int_equal(gc_judge_start(&judge, problem, max_side, 0, NULL), GRIDCERT_OK);
    return judge;
}

static void expect_valid_and_solved(const gc_judge *judge, const gc_test *test) {
    gridcert_coverage no_faults = {0};
    bool solved;
    assert_int_equal(gc_judge_validate(judge, &test->input, "", NULL), GRIDCERT_OK);
    assert_int_equal(gc_coverage_add(judge, test, &no_faults, &solved, NULL), GRIDCERT_OK);
    assert_true(solved);
}

static void try_all_tests(gridcert_problem problem, int64_t max_side, int random_count) {
    gc_judge judge = start(problem, max_side);
    gc_suite suite = {0};
    assert_int_equal(gc_judge_suite(&judge, &suite, NULL), GRIDCERT_OK);
    assert_true(suite.count > 0 && suite.tests[0].sample);
    for (size_t i = 0; i < suite.count; i++) expect_valid_and_solved(&judge, &suite.tests[i]);
    gc_suite_free(&suite);
    gc_random random = {(uint64_t)max_side};
    while (random_count--) {
        gc_test test = {0};
        judge.problem->draw_at_random(&judge, &random, &test.input);
        assert_int_equal(gc_judge_answer(&judge, &test, "", NULL), GRIDCERT_OK);
        expect_valid_and_solved(&judge, &test);
        gc_test_free(&test);
    }
}

static void tests_are_valid_and_the_accepted_solutions_right(void **state) {
    (void)state;
    try_all_tests(GRIDCERT_PROBLEM_MAXX, 0, 20000);
    for (int side = 1; side < 60; side += 1 + side / 4) {
        try_all_tests(GRIDCERT_PROBLEM_MAXX, side, 1000);
        try_all_tests(GRIDCERT_PROBLEM_KNIGHT, side + 1, 3);
    }
}

/* What the named fault prints for an input, or "crash". */
static void expect_output(gridcert_problem problem, const char *name, const char *input,
                          const char *expected) {
    gc_judge judge = start(problem, 0);
    const gc_solution *solution = judge.problem->solution;
    int fault = 0;
    while (strcmp(solution->faults[fault].name, name) != 0) fault++;
    char output[64] = "";
    FILE *in = fmemopen((char *)input, strlen(input), "r"), *out = fmemopen(output, 64, "w");
    int code = solution->run(&judge.formula, fault, in, out);
    fclose(in);
    fclose(out);
    assert_string_equal(code ? "crash" : output, expected);
}

static void faults_make_the_mistakes_on_public_record(void **state) {
    (void)state;
    /* OEIS A181018 and A181019 give 26, 74, 17 and 19, and the theorem 146 and 128. */
    expect_output(GRIDCERT_PROBLEM_MAXX, "square_blocks", "7 7", "25\n");
    expect_output(GRIDCERT_PROBLEM_MAXX, "blocks_or_half", "12 12", "72\n");
    expect_output(GRIDCERT_PROBLEM_MAXX, "fitted_width_three", "10 3", "17\n");
    expect_output(GRIDCERT_PROBLEM_MAXX, "fitted_width_three", "11 3", "18\n");
    expect_output(GRIDCERT_PROBLEM_MAXX, "blocks_when_they_fit", "17 17", "144\n");
    expect_output(GRIDCERT_PROBLEM_MAXX, "signed_byte", "191 1", "-128\n");
    /* The right answers are 0 2, 1 2, 1 0, 3 2 and 9992 8. */
    expect_output(GRIDCERT_PROBLEM_KNIGHT, "equal_legs", "1 2 2 1 1 0", "Case 1: 2 0\n");
    expect_output(GRIDCERT_PROBLEM_KNIGHT, "zero_leg", "1 2 2 0 1 1 0 1", "Case 1: 3 0\n");
    expect_output(GRIDCERT_PROBLEM_KNIGHT, "isolated_start", "1 2 2 0 2 0", "Case 1: 0 0\n");
    expect_output(GRIDCERT_PROBLEM_KNIGHT, "column_before_row", "1 2 3 0 1 1 0 2", "Case 1: 4 2\n");
    expect_output(GRIDCERT_PROBLEM_KNIGHT, "deep_recursion", "1 100 100 1 2 0", "crash");
}

static bool same_words(const char *expected, const char *actual, gc_difference *difference) {
    return gc_same_words(&(gc_buffer){.data = (char *)expected, .size = strlen(expected)},
                         &(gc_buffer){.data = (char *)actual, .size = strlen(actual)}, difference);
}

static void only_white_space_is_forgiven(void **state) {
    (void)state;
    assert_true(same_words("1 2\n", "\t1\r\n2", NULL));
    assert_true(same_words("", " \n", NULL));
    const char *const others[] = {"12", "1 2 3", "1", "", "1 02", "1 2.0", "1 3"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_false(same_words("1 2\n", others[i], NULL));
    gc_difference difference;
    assert_false(same_words("a\nb\nc\n", "a b \x01", &difference));
    assert_string_equal(difference.text, "line 3: expected 'c', found '\\x01'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_are_valid_and_the_accepted_solutions_right),
        cmocka_unit_test(faults_make_the_mistakes_on_public_record),
        cmocka_unit_test(only_white_space_is_forgiven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

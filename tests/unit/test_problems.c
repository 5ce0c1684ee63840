/* The tests, faults and tables behind packages and the gate. */
#include "models/puzzle/sight.h"
#include "src/contest/problems/coverage.h"
#include "src/contest/problems/text.h"
#include "src/contest/programs/maxx_legal.inc"
#include "src/contest/programs/maxx_statements.inc"
#include "tests/support/boards.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { RANDOM_SIDE = 4 };

static gc_judge *begin(gridcert_contest contest) {
    gc_judge *judge = test_malloc(sizeof *judge);
    gridcert_error error;
    if (gc_judge_begin(judge, &contest, NULL, GC_READY_TO_SOLVE, &error))
        fail_msg("%s", error.message);
    return judge;
}

static gc_judge *start(gridcert_problem problem, int64_t max_side) {
    gc_judge *judge = begin((gridcert_contest){problem, .max_side = max_side});
    return judge;
}

static gc_judge *start_with_boards(const gridcert_rule *rule, gridcert_wrap wrap,
                                   int64_t max_side) {
    return begin((gridcert_contest){GRIDCERT_PROBLEM_MAXX, max_side, rule, .wrap = wrap,
                                    .wants_board = true});
}

static void finish(gc_judge *judge) {
    gc_judge_end(judge);
    test_free(judge);
}

static void expect_valid_and_solved(gc_judge *judge, gc_test *test) {
    gridcert_coverage no_faults = {0};
    bool solved;
    assert_int_equal(gc_judge_validate(judge, &test->input, "", NULL), GRIDCERT_OK);
    assert_int_equal(gc_judge_answer(judge, test, "", NULL), GRIDCERT_OK);
    assert_int_equal(gc_coverage_add(judge, test, &no_faults, &solved, NULL), GRIDCERT_OK);
    if (!solved) fail_msg("the accepted solution fails %s", test->input.data);
}

/* Frees the judge. */
static void try_all_tests(gc_judge *judge, int random_count) {
    gc_suite suite = {0};
    assert_int_equal(gc_judge_choose(judge, &suite, NULL), GRIDCERT_OK);
    assert_true(suite.tests.count > 0 && suite.tests.items[0].sample);
    for (size_t k = 0; k < suite.tests.count; k++)
        expect_valid_and_solved(judge, &suite.tests.items[k]);
    gc_suite_free(&suite);
    gc_random random = {(uint64_t)judge->max_side};
    while (random_count--) {
        gc_test test = {0};
        judge->problem->draw_at_random(judge, &random, &test.input);
        expect_valid_and_solved(judge, &test);
        gc_test_free(&test);
    }
    finish(judge);
}

static void tests_are_valid_and_the_accepted_solutions_right(void **state) {
    (void)state;
    try_all_tests(start(GRIDCERT_PROBLEM_MAXX, 0), 20000);
    try_all_tests(start_with_boards(NULL, GRIDCERT_WRAP_NONE, 0), 200);
    for (int side = 1; side < 60; side += 1 + side / 4) {
        try_all_tests(start(GRIDCERT_PROBLEM_MAXX, side), 1000);
        try_all_tests(start(GRIDCERT_PROBLEM_KNIGHT, side + 1), 3);
    }
}

static void expect_table_and_legality(gc_judge *judge, int64_t length, int64_t height,
                                      gc_random *random) {
    gridcert_board board = {
        .length = length, .height = height, .rule = judge->rule, .wrap = judge->answers.wrap};
    int64_t value;
    assert_int_equal(gc_answers_value(&judge->answers, length, height, &value, NULL), GRIDCERT_OK);
    assert_int_equal(value, brute_force(&board).maximum);
    for (uint64_t sparseness = 2; sparseness < 10; sparseness++) {
        char cells[RANDOM_SIDE * RANDOM_SIDE];
        for (size_t k = 0; k < sizeof cells; k++)
            cells[k] = gc_random_below(random, sparseness) ? '.' : 'X';
        gc_sets sets;
        int64_t first = gc_check_patterns(&board, cells, NULL, &sets, NULL)
                            ? sets.row * length + sets.column
                            : -1;
        assert_int_equal(find_breach(&judge->lookup.puzzle, length, height, cells), first);
    }
}

/* A package's output validator lays the patterns itself, and must agree with the gate. */
static void any_rule_is_solved_and_marked_alike(void **state) {
    (void)state;
    gc_random random = {13};
    for (int tried = 0; tried < 24;) {
        gridcert_board *puzzle = random_puzzle(&random, RANDOM_SIDE, RANDOM_SIDE);
        /* With a wrap or a `*` no theorem is sought, which could take a second. */
        gc_answers answers = {.rule = puzzle->rule,
                              .wrap = puzzle->wrap,
                              .budget = &(gc_budget){.deadline = INFINITY}};
        int64_t least;
        bool is_quick = puzzle->wrap || puzzle->rule->has_star;
        if (is_quick && !gc_answers_least_side(&answers, &least, NULL) && least <= RANDOM_SIDE) {
            gc_judge *judge = start_with_boards(puzzle->rule, puzzle->wrap, RANDOM_SIDE);
            for (int64_t length = least; length <= RANDOM_SIDE; length++)
                for (int64_t height = least; height <= RANDOM_SIDE; height++)
                    expect_table_and_legality(judge, length, height, &random);
            try_all_tests(judge, 0);
            tried++;
        }
        gridcert_board_free(puzzle);
    }
}

#define ANY_OF(random, words) (words)[gc_random_below(random, sizeof(words) / sizeof *(words))]

static gridcert_rule *random_general_rule(gc_random *random) {
    static const char *const goals[] = {"most X", "fewest X", "most empty", "fewest 2 empty - 3 X",
                                        "most X + empty"};
    static const char *const subjects[] = {"X", "empty", "cell"};
    static const char *const counts[] = {"0",     "1..",   "..2",     "1..2",  "not 1",
                                         "..1/2", "1/3..", "not 1/2", "1..2/3"};
    static const char *const objects[] = {"X", "X", "empty", "X+empty"};
    static const char *const moves[] = {"grid",  "knight",     "rook",     "king",
                                        "queen", "leaper:0,2", "rider:1,2"};
    enum { HEX_MOVES = 3 };
    static const char *const outsides[] = {"", "", "each outside sees ..1 X by grid\n",
                                           "each outside sees not 1 empty by knight\n"};
    static const char *const patterns[][2] = {
        {"", ""}, {"", ""}, {"X_\n", "X _\n"}, {"__\n*.\n", "_ _\n *\n"}};
    const bool is_hex = gc_random_below(random, 3) == 0;
    gc_buffer text = {0};
    gc_buffer_printf(&text, "grid %s\n%s\n", is_hex ? "hex" : "square", ANY_OF(random, goals));
    for (uint64_t left = 1 + gc_random_below(random, 2); left > 0; left--) {
        gc_buffer_printf(&text, "each %s sees ", ANY_OF(random, subjects));
        gc_buffer_printf(&text, "%s ", ANY_OF(random, counts));
        gc_buffer_printf(&text, "%s by ", ANY_OF(random, objects));
        gc_buffer_printf(&text, "%s\n",
                         is_hex ? moves[gc_random_below(random, HEX_MOVES)]
                                : ANY_OF(random, moves));
    }
    gc_buffer_printf(&text, "%sturn none\n\n", ANY_OF(random, outsides));
    gc_buffer_puts(&text, ANY_OF(random, patterns)[is_hex]);
    gridcert_rule *rule = rule_of(text.data);
    gc_buffer_free(&text);
    return rule;
}

/* Returns whether the packages' code takes the board for legal, which must be as the gate does. */
static bool is_legal_for_both(const gc_judge *judge, int64_t length, int64_t height,
                              const char *cells) {
    const gridcert_board board = {length, height, judge->rule, .wrap = judge->answers.wrap};
    const struct maxx_puzzle *puzzle = &judge->lookup.puzzle;
    gc_breach expected;
    const bool is_legal = !gc_check_legal(&board, cells, NULL, &expected, NULL);
    const bool has_copy = !is_legal && !expected.statement;
    assert_int_equal(find_breach(puzzle, length, height, cells),
                     has_copy ? expected.at.row * length + expected.at.column : -1);
    if (has_copy) return false;
    struct maxx_breach found = {0};
    assert_int_equal(keeps_statements(puzzle, length, height, cells, &found), is_legal);
    if (is_legal) return true;
    char text[GC_STATEMENT_SIZE];
    assert_string_equal(found.statement, gc_statement_text(expected.statement, text));
    assert_true(found.row == expected.at.row && found.column == expected.at.column);
    assert_true(found.count == expected.count && found.in_sight == expected.in_sight);
    return false;
}

static int64_t best_of_all_fillings(const gc_judge *judge, int64_t length, int64_t height) {
    const gc_goal goal = judge->rule->goal;
    int64_t best = GRIDCERT_NO_VALUE;
    for (unsigned bits = 0; bits >> length * height == 0; bits++) {
        char cells[RANDOM_SIDE * RANDOM_SIDE];
        for (size_t k = 0; k < sizeof cells; k++) cells[k] = bits >> k & 1 ? 'X' : '.';
        if (!is_legal_for_both(judge, length, height, cells)) continue;
        const int64_t value = gc_goal_value(goal, length * height, __builtin_popcount(bits));
        if (best == GRIDCERT_NO_VALUE || (goal.is_fewest ? value < best : value > best))
            best = value;
    }
    return best;
}

static void general_rules_are_solved_and_marked_alike(void **state) {
    (void)state;
    enum { RULES = 80, MOST_CELLS = 9 };
    gc_random random = {17};
    int with_no_board = 0;
    for (int tried = 0; tried < RULES; tried++) {
        gridcert_rule *rule = random_general_rule(&random);
        gc_judge *judge = start_with_boards(rule, (gridcert_wrap)(tried % 4), RANDOM_SIDE);
        for (int64_t length = 1; length <= RANDOM_SIDE; length++)
            for (int64_t height = 1; height <= RANDOM_SIDE && length * height <= MOST_CELLS;
                 height++) {
                int64_t value;
                assert_int_equal(gc_answers_value(&judge->answers, length, height, &value, NULL),
                                 GRIDCERT_OK);
                assert_int_equal(value, best_of_all_fillings(judge, length, height));
                with_no_board += value == GRIDCERT_NO_VALUE;
            }
        try_all_tests(judge, 0);
        gridcert_rule_free(rule);
    }
    assert_true(with_no_board > 0);
}

/* What the named fault prints for an input, or "crash". */
static void expect_output(gridcert_problem problem, const char *name, const char *input,
                          const char *expected) {
    gc_judge *judge = start(problem, 0);
    const gc_programs *programs = judge->problem->programs;
    int fault = 0;
    while (strcmp(programs->faults[fault].name, name) != 0) fault++;
    char output[64] = "";
    FILE *in = fmemopen((char *)input, strlen(input), "r");
    FILE *out = fmemopen(output, sizeof output, "w");
    int code = programs->solve(&judge->lookup.table, fault, in, out);
    fclose(in);
    fclose(out);
    assert_string_equal(code ? "crash" : output, expected);
    finish(judge);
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

static gc_buffer text_of(const char *text) {
    return (gc_buffer){.data = (char *)text, .size = strlen(text)};
}

/* `reason` is "" where they are the same. */
static void expect_difference(const char *expected, const char *actual, const char *reason) {
    gc_buffer wanted = text_of(expected), found = text_of(actual);
    gridcert_error error = {""};
    assert_int_equal(gc_compare_words(&wanted, &found, NULL, &error),
                     *reason ? GRIDCERT_WRONG : GRIDCERT_OK);
    assert_string_equal(error.message, reason);
}

static void only_white_space_is_forgiven(void **state) {
    (void)state;
    expect_difference("1 2\n", "\t1\r\n2", "");
    expect_difference("", " \n", "");
    expect_difference("1 2\n", "12", "line 1: expected '1', found '12'");
    expect_difference("1 2\n", "1 02", "line 1: expected '2', found '02'");
    expect_difference("1 2\n", "1 2.0", "line 1: expected '2', found '2.0'");
    expect_difference("Case\n", "case\n", "line 1: expected 'Case', found 'case'");
}

static void a_difference_names_the_line_that_was_printed(void **state) {
    (void)state;
    expect_difference("a\nb\nc\n", "a b \x01", "line 1: expected 'c', found '\\x01'");
    expect_difference("a\nb\n", "\n\na\n\nc\n", "line 5: expected 'b', found 'c'");
    expect_difference("a\n", "a\nb\n", "line 2: expected nothing, found 'b'");
    expect_difference("a\nb\n", "a\n", "line 2: expected 'b', found nothing");
    expect_difference("a b\n", "a\n", "line 1: expected 'b', found nothing");
    expect_difference("a\n", "", "line 1: expected 'a', found nothing");
}

static bool stops_at_zero(void *polls_left) {
    return --*(long *)polls_left <= 0;
}

/* A stop must end the call, and not pass for the end of the effort and so change the tests. */
static void any_poll_ends_the_proving(void **state) {
    (void)state;
    const gridcert_contest contest = {.max_side = RANDOM_SIDE, .wrap = GRIDCERT_WRAP_BOTH};
    gridcert_reach reach = {0};
    gridcert_status status = GRIDCERT_UNDECIDED;
    long allowed = 1;
    for (; status == GRIDCERT_UNDECIDED; allowed += 1 + allowed / 3) {
        long polls_left = allowed;
        gridcert_options options = {
            .threads = 1, .cancelled = stops_at_zero, .context = &polls_left};
        gc_judge judge;
        status = gc_judge_begin(&judge, &contest, &options, GC_READY_TO_ANSWER, NULL);
        reach = gc_judge_end(&judge);
    }
    assert_int_equal(status, GRIDCERT_OK);
    assert_true(allowed > 10);
    assert_int_equal(reach.max_side, RANDOM_SIDE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_are_valid_and_the_accepted_solutions_right),
        cmocka_unit_test(faults_make_the_mistakes_on_public_record),
        cmocka_unit_test(any_rule_is_solved_and_marked_alike),
        cmocka_unit_test(general_rules_are_solved_and_marked_alike),
        cmocka_unit_test(only_white_space_is_forgiven),
        cmocka_unit_test(a_difference_names_the_line_that_was_printed),
        cmocka_unit_test(any_poll_ends_the_proving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

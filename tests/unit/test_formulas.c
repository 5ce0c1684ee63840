/* Theorems for any rule: strips against brute force, derived formulas, and giant boards. */
#include "models/encode/certificate.h"
#include "src/solve/check.h"
#include "src/solve/prove.h"
#include "src/theorem/derive.h"
#include "tests/support/engines.h"
#include "verify/engines/theorem/theorem.h"

#include "tests/support/boards.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BRUTE_CELLS = 14 };

static gridcert_status derive(const gridcert_rule *rule, int64_t height,
                              gridcert_theorem **theorem) {
    const gc_budget budget = gc_budget_start(&(gridcert_options){.threads = 1});
    gridcert_error error;
    const gridcert_status status =
        gc_theorem_derive(rule, height, NULL, GC_QUICK, &budget, theorem, &error);
    if (status == GRIDCERT_FAILED) fail_msg("%s", error.message);
    return status;
}

static int64_t value_of(const gridcert_theorem *theorem, int64_t length, int64_t height) {
    int64_t value = -1;
    const gridcert_status status = gridcert_theorem_maximum(theorem, length, height, &value, NULL);
    assert_true(status == GRIDCERT_OK || status == GRIDCERT_BAD_INPUT);
    return value;
}

/* The board is legal and has the value, which brute force confirms if it can. */
static void assert_size_is_right(const gridcert_theorem *theorem, int64_t length, int64_t height) {
    const gridcert_board board = {
        .length = length, .height = height, .rule = gridcert_theorem_describe(theorem).rule};
    const int64_t value = value_of(theorem, length, height);
    if (length * height <= MOST_BRUTE_CELLS) assert_int_equal(value, brute_force(&board).maximum);
    if (value < 0) return;
    gridcert_placement *placement =
        theorem_window(theorem, length, height, (gridcert_window){0, 0, height, length});
    assert_int_equal(gc_placement_count(placement), value);
    assert_true(is_legal_placement(&board, placement));
    free(placement);
}

/* Solves a rectangle by that theorem or by none, and has the checker confirm both bounds from
 * nothing but the certificate. */
static gridcert_result certified(const gridcert_rule *rule, const gridcert_theorem *theorem,
                                 int64_t length, int64_t height) {
    const gridcert_board board = {.length = length, .height = height, .rule = rule};
    gc_budget budget = gc_budget_start(&(gridcert_options){.threads = 1});
    gc_tune(&budget.options, GC_DRAW, 0);
    if (!theorem) assert_int_equal(gridcert_options_set(&budget.options, "theorem", "0", NULL), 0);
    gridcert_result giant;
    const gridcert_status status = gc_prove(&board, GRIDCERT_GOAL_CERTIFICATE, &budget,
                                            &(gc_given){.theorem = theorem}, &giant, NULL);
    assert_int_equal(status, giant.lower == giant.upper ? GRIDCERT_OK : GRIDCERT_UNDECIDED);
    check_report report;
    const check_request request = {.text = giant.certificate, .size = giant.certificate_size};
    if (check_certificate(&request, &report) != CHECK_VERIFIED) fail_msg("%s", report.text);
    check_report_release(&report);
    return giant;
}

static void assert_giant_is_proven(const gridcert_rule *rule, const gridcert_theorem *theorem,
                                   int64_t length, int64_t height, int64_t value) {
    gridcert_result giant = certified(rule, theorem, length, height);
    assert_int_equal(giant.lower, value);
    assert_int_equal(giant.upper, value);
    gridcert_result_release(&giant);
}

static void strips_of_random_rules_agree_with_brute_force(void **state) {
    (void)state;
    gc_random random = {12};
    int solved = 0, with_stars = 0;
    for (int round = 0; round < 40; round++) {
        gridcert_rule *rule = random_rule(&random);
        const int64_t height = 1 + (int64_t)gc_random_below(&random, 4);
        gridcert_theorem *theorem = NULL;
        if (derive(rule, height, &theorem) == GRIDCERT_OK) {
            solved++;
            with_stars += rule->has_star;
            for (int64_t length = 1; length <= 30; length++)
                assert_size_is_right(theorem, length, height);
            const int64_t length = INT32_MAX - (int64_t)gc_random_below(&random, 100);
            const int64_t value = value_of(theorem, length, height);
            assert_giant_is_proven(rule, theorem, length, height, value);
            assert_giant_is_proven(rule, NULL, length, height, value);
        }
        gridcert_theorem_free(theorem);
        gridcert_rule_free(rule);
    }
    assert_true(solved >= 30 && with_stars >= 3);
}

static int64_t knights(int64_t length, int64_t height) {
    if (length < height) return knights(height, length);
    if (height == 1) return length;
    if (height == 2) return length / 4 * 4 + (length % 4 < 2 ? 2 * (length % 4) : 4);
    return (length * height + 1) / 2;
}

static int64_t blocks(int64_t length, int64_t height) {
    return length * height - (length / 2) * (height / 2);
}

/* The cells of each parity of row and column form a grid on which neighbours are forbidden. */
static int64_t leapers(int64_t length, int64_t height) {
    int64_t sum = 0;
    for (int k = 0; k < 4; k++) sum += (((length + k % 2) / 2) * ((height + k / 2) / 2) + 1) / 2;
    return sum;
}

static int64_t row_triples(int64_t length, int64_t height) {
    return (length - length / 3) * height;
}

static int64_t undominated(int64_t length, int64_t height) {
    return length * height - (length + 2) / 3 * ((height + 2) / 3);
}

/* Every other row is full, or every other column. */
static int64_t stripes(int64_t length, int64_t height) {
    const int64_t rows = length * ((height + 1) / 2), columns = height * ((length + 1) / 2);
    return rows > columns ? rows : columns;
}

static void assert_is_known(const gridcert_theorem *theorem, const gridcert_rule *rule,
                            int64_t (*value)(int64_t length, int64_t height)) {
    assert_true(gridcert_theorem_describe(theorem).is_complete);
    assert_true(gridcert_rule_equal(gridcert_theorem_describe(theorem).rule, rule));
    for (int64_t length = 1; length <= 20; length++)
        for (int64_t height = 1; height <= 20; height++) {
            assert_int_equal(value_of(theorem, length, height), value(length, height));
            assert_size_is_right(theorem, length, height);
        }
}

static void borders_and_ells_close_what_slabs_cannot(void **state) {
    (void)state;
    static const struct {
        const char *rule, *word;
        int64_t (*value)(int64_t length, int64_t height);
    } known[] = {{"dominate:king", "\ncut-at ", undominated}, {"avoid:L3", " peeled\n", stripes}};
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        gridcert_rule *rule = rule_of(known[k].rule);
        gridcert_theorem *theorem = NULL;
        assert_int_equal(derive(rule, 0, &theorem), GRIDCERT_OK);
        assert_non_null(strstr(gridcert_theorem_describe(theorem).text, known[k].word));
        assert_is_known(theorem, rule, known[k].value);
        for (int64_t side = INT32_MAX - 3; side < INT32_MAX; side++)
            assert_int_equal(value_of(theorem, side, 1000001), known[k].value(side, 1000001));
        gridcert_theorem_free(theorem);
        gridcert_rule_free(rule);
    }
}

static void derived_formulas_are_the_known_ones(void **state) {
    (void)state;
    static const struct {
        const char *rule;
        int64_t (*value)(int64_t length, int64_t height);
    } known[] = {{"knights", knights},
                 {"block:2x2", blocks},
                 {"leaper:0,2", leapers},
                 {"turn none\nXXX\n", row_triples}};
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        gridcert_rule *rule = rule_of(known[k].rule);
        gridcert_theorem *theorem = NULL;
        assert_int_equal(derive(rule, 0, &theorem), GRIDCERT_OK);
        assert_is_known(theorem, rule, known[k].value);
        const int64_t sizes[][2] = {{INT32_MAX, INT32_MAX - 1}, {7, 1000001}, {1000002, 2}};
        for (size_t n = 0; n < sizeof sizes / sizeof *sizes; n++)
            assert_giant_is_proven(rule, theorem, sizes[n][0], sizes[n][1],
                                   known[k].value(sizes[n][0], sizes[n][1]));
        gridcert_theorem_free(theorem);
        gridcert_rule_free(rule);
    }
}

static void a_strip_covers_its_height_alone(void **state) {
    (void)state;
    gridcert_rule *rule = rule_of("turn none\nXXX\n");
    gridcert_theorem *theorem = NULL;
    int64_t value = 0;
    assert_int_equal(derive(rule, 4, &theorem), GRIDCERT_OK);
    assert_false(gridcert_theorem_describe(theorem).is_complete);
    assert_int_equal(value_of(theorem, 3, 4), 8);
    assert_int_equal(gridcert_theorem_maximum(theorem, 4, 3, &value, NULL), GRIDCERT_UNDECIDED);
    assert_int_equal(gridcert_theorem_maximum(theorem, 4, 9, &value, NULL), GRIDCERT_UNDECIDED);
    gridcert_theorem_free(theorem);
    gridcert_rule_free(rule);
}

static void stored_theorems_prove_giant_boards_from_few_pieces(void **state) {
    (void)state;
    gc_random random = {5};
    static const int runs[] = {2, 5, 7};
    for (size_t k = 0; k < sizeof runs / sizeof *runs; k++) {
        const gridcert_rule *rule = gc_run_rule(runs[k]);
        const gridcert_theorem *theorem = gridcert_theorem_stored(rule);
        assert_ptr_equal(gc_theorem_stored_as(gridcert_theorem_describe(theorem).sha256), theorem);
        for (int round = 0; round < 6; round++) {
            const int64_t length = INT32_MAX - (int64_t)gc_random_below(&random, 50);
            const int64_t near = 1 + (int64_t)gc_random_below(&random, 30);
            const int64_t height = round % 2 ? near : INT32_MAX - near;
            assert_giant_is_proven(rule, theorem, height, length,
                                   value_of(theorem, length, height));
        }
    }
    assert_null(gridcert_theorem_stored(gc_run_rule(6)));
    const gridcert_rule *rule = gc_run_rule(5);
    gridcert_result giant = certified(rule, gridcert_theorem_stored(rule), 1000000, 1000000);
    assert_int_equal(giant.lower, 800000000000);
    assert_null(strstr(giant.certificate, "piece "));
    gridcert_result_release(&giant);
}

static void a_stored_theorem_serves_a_puzzle_through_its_patterns(void **state) {
    (void)state;
    gridcert_rule *rule = rule_of("fewest empty\nturn all\nXXX\n\nX..\n.X.\n..X\n");
    const gridcert_board board = {.length = 1000000, .height = 1000000, .rule = rule};
    const gc_budget budget = gc_budget_start(&(gridcert_options){.threads = 1});
    gridcert_result giant;
    assert_int_equal(gc_prove(&board, GRIDCERT_GOAL_CERTIFICATE, &budget, NULL, &giant, NULL),
                     GRIDCERT_OK);
    assert_int_equal(giant.upper, gc_area(&board) - run3_value(board.length, board.height));
    assert_non_null(strstr(giant.certificate, "proof patterns run 3 proof theorem"));
    const gc_buffer text = {.data = giant.certificate, .size = giant.certificate_size};
    assert_int_equal(gc_check_own(&text, NULL, &budget, NULL), GRIDCERT_OK);
    gridcert_result_release(&giant);
    gridcert_rule_free(rule);
}

/* A fifth of a large grid dominates it: Goncalves, Pinlou, Rao and Thomasse give the number as
 * (l + 2)(h + 2) / 5 - 4, rounded down, for sides from 16. */
static void a_giant_board_under_stars_gets_true_bounds(void **state) {
    (void)state;
    const int64_t side = 1000000, cells = side * side;
    const int64_t maximum = cells - ((side + 2) * (side + 2) / 5 - 4);
    gridcert_rule *rule = rule_of("dominate:grid");
    gridcert_result giant = certified(rule, NULL, side, side);
    assert_in_range(giant.lower, maximum - 4 * side, maximum);
    assert_in_range(giant.upper, maximum, cells / 100 * 84);
    assert_non_null(strstr(giant.certificate, "unclipped"));
    gridcert_result_release(&giant);
    gridcert_rule_free(rule);
}

static bool counts_down(void *context) {
    return --*(int *)context < 0;
}

static void a_cancelled_derivation_claims_nothing(void **state) {
    (void)state;
    gridcert_rule *rule = rule_of("straight:3");
    gridcert_status status = GRIDCERT_UNDECIDED;
    for (int polls = 0; status == GRIDCERT_UNDECIDED; polls += 1 + polls / 2) {
        int left = polls;
        const gridcert_options options = {.threads = 1, .cancelled = counts_down, .context = &left};
        gridcert_theorem *theorem = NULL;
        status = gridcert_theorem_find(rule, 3, NULL, &options, &theorem, NULL);
        assert_true(status == GRIDCERT_OK ? theorem != NULL : !theorem && left < 0);
        assert_true(left > -10);
        gridcert_theorem_free(theorem);
    }
    assert_int_equal(status, GRIDCERT_OK);
    gridcert_rule_free(rule);
}

static void loading_checks_the_text(void **state) {
    (void)state;
    const size_t size = gridcert_theorem_describe(gridcert_theorem_stored(gc_run_rule(2))).size;
    const char *stored = gridcert_theorem_describe(gridcert_theorem_stored(gc_run_rule(2))).text;
    gridcert_theorem *theorem = NULL;
    assert_int_equal(gridcert_theorem_load(stored, size, NULL, &theorem, NULL), GRIDCERT_OK);
    assert_string_equal(gridcert_theorem_describe(theorem).formula,
                        gridcert_theorem_describe(gridcert_theorem_stored(gc_run_rule(2))).formula);
    assert_int_equal(value_of(theorem, 7, 9), 20);
    gridcert_theorem_free(theorem);
    assert_int_equal(gridcert_theorem_load(stored, size - 4, NULL, &theorem, NULL), GRIDCERT_WRONG);
    assert_null(theorem);
    static const char board[] =
        "gridcert certificate 1 claim maxx 1 1 run 3 = 1 witness X proof trivial end";
    assert_int_equal(gridcert_theorem_load(board, strlen(board), NULL, &theorem, NULL),
                     GRIDCERT_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_of_random_rules_agree_with_brute_force),
        cmocka_unit_test(derived_formulas_are_the_known_ones),
        cmocka_unit_test(borders_and_ells_close_what_slabs_cannot),
        cmocka_unit_test(a_strip_covers_its_height_alone),
        cmocka_unit_test(stored_theorems_prove_giant_boards_from_few_pieces),
        cmocka_unit_test(a_stored_theorem_serves_a_puzzle_through_its_patterns),
        cmocka_unit_test(a_giant_board_under_stars_gets_true_bounds),
        cmocka_unit_test(a_cancelled_derivation_claims_nothing),
        cmocka_unit_test(loading_checks_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Strips under the whole rule language: against the DP, through the checker, and at giant lengths.
 */
#include "models/encode/certificate.h"
#include "models/puzzle/normal.h"
#include "verify/check/check.h"
#include "verify/engines/strip/strips.h"

#include "tests/support/boards.h"
#include "tests/support/puzzles.h"

#include <gridcert/prove.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 120, MOST_SIZE = 5000, MOST_DP_EXTENT = 20, MOST_GIANTS = 3, GIANT = 1000000000 };

static gridcert_board board_of(gc_strip_boards boards, int64_t extent) {
    const gridcert_wrap across = boards.is_tall ? GRIDCERT_WRAP_LENGTH : GRIDCERT_WRAP_HEIGHT;
    return (gridcert_board){.length = boards.is_tall ? boards.width : extent,
                            .height = boards.is_tall ? extent : boards.width,
                            .rule = boards.rule,
                            .wrap = boards.wraps ? across : GRIDCERT_WRAP_NONE};
}

static check_verdict verdict_on(const char *text, size_t size) {
    check_report report;
    const check_verdict verdict =
        check_certificate(&(check_request){.text = text, .size = size}, &report);
    check_report_release(&report);
    return verdict;
}

/* The optimum, whose certificate stands alone. */
static int64_t optimum(gc_strip_boards boards, int64_t extent, gridcert_method method) {
    const gridcert_board board = board_of(boards, extent);
    gridcert_options options = {.threads = 1, .method = method};
    gc_tune(&options, GC_DRAW, 0);
    gridcert_result result;
    gridcert_error error;
    if (gridcert_prove(&board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, &error))
        fail_msg("%s", error.message);
    if (method == GRIDCERT_METHOD_AUTO)
        assert_int_equal(verdict_on(result.certificate, result.certificate_size), CHECK_VERIFIED);
    gridcert_result_release(&result);
    return result.lower;
}

static int64_t value_by_strip(const gc_normal *normal, const gc_strip_values *strip,
                              int64_t extent) {
    const int64_t xs = gc_strip_value(strip, extent), cells = extent * strip->width;
    if (xs == GC_NO_BOARD) return GRIDCERT_NO_VALUE;
    return gc_goal_value(normal->given->rule->goal, cells, normal->is_exchanged ? cells - xs : xs);
}

static check_verdict verdict_on_strip(const gridcert_board *board, const gc_strip_values *strip) {
    gc_bound bound = {.upper = gc_strip_value(strip, GIANT)};
    gc_buffer_puts(&bound.proof, "proof pieces\n");
    gc_write_strip(strip, &bound.proof);
    gc_buffer text;
    const gc_witness none = {.count = GC_NO_BOARD};
    assert_int_equal(gc_write_certificate(board, &none, &bound, NULL, &text, NULL), GRIDCERT_OK);
    const check_verdict verdict = verdict_on(text.data, text.size);
    gc_buffer_free(&text);
    gc_bound_release(&bound);
    return verdict;
}

/* Under an uneven gain, the values of the second period lower a gain. */
static void assert_checker_agrees(const gridcert_board *board, gc_strip_values strip) {
    assert_int_equal(verdict_on_strip(board, &strip), CHECK_VERIFIED);
    const int end = strip.settled + strip.period * (strip.gain == GC_UNEVEN_GAIN ? 2 : 1);
    for (int extent = end - 1; extent > 0; extent -= 1 + end / MOST_DP_EXTENT) {
        if (strip.values[extent] == GC_NO_BOARD) continue;
        strip.values[extent]--;
        assert_int_equal(verdict_on_strip(board, &strip), CHECK_REJECTED);
        strip.values[extent]++;
    }
}

typedef struct tally {
    int solved, uneven, without_boards, cylinders;
} tally;

static void compare(gc_strip_boards boards, const gc_normal *normal, const gc_strip_values *strip,
                    tally *seen) {
    assert_checker_agrees(&normal->board, *strip);
    const int last = strip->settled + 3 * strip->period;
    for (int extent = 1; extent <= last && extent <= MOST_DP_EXTENT; extent++)
        assert_int_equal(value_by_strip(normal, strip, extent),
                         optimum(boards, extent, GRIDCERT_METHOD_DP));
    for (int k = 0; k < strip->period && k < MOST_GIANTS && gc_may_stretch(normal->given); k++)
        assert_int_equal(value_by_strip(normal, strip, GIANT + k),
                         optimum(boards, GIANT + k, GRIDCERT_METHOD_AUTO));
    seen->solved++;
    seen->uneven += strip->gain == GC_UNEVEN_GAIN;
    seen->without_boards += gc_strip_value(strip, GIANT) == GC_NO_BOARD;
    seen->cylinders += boards.wraps;
}

static void try_strip(gc_strip_boards boards, tally *seen) {
    const gc_budget budget = gc_budget_start(&(gridcert_options){.threads = 1});
    const gridcert_board giant = board_of(boards, GIANT);
    gc_normal normal;
    assert_int_equal(gc_normal_open(&normal, &giant, &budget, NULL), GRIDCERT_OK);
    gc_strip_boards posed = boards;
    posed.rule = normal.board.rule;
    gc_exact *exact = NULL;
    if (normal.board.stands_for && !gc_exact_solve(posed, MOST_SIZE, &budget, &exact, NULL))
        compare(boards, &normal, gc_exact_values(exact), seen);
    gc_exact_free(exact);
    gc_normal_close(&normal);
}

static void random_rules_agree_with_the_dp(void **state) {
    (void)state;
    gc_random random = {31};
    tally seen = {0};
    for (int round = 0; round < ROUNDS; round++) {
        typed_puzzle puzzle;
        draw_puzzle(&random, &puzzle);
        gridcert_rule *rule = rule_of(puzzle.rule);
        gc_strip_boards boards = {rule, .width = 1 + (int)gc_random_below(&random, 4)};
        boards.is_tall = gc_random_below(&random, 2);
        boards.wraps = gc_random_below(&random, 4) == 0;
        if (!rule->has_slider) try_strip(boards, &seen);
        gridcert_rule_free(rule);
    }
    assert_true(seen.solved >= ROUNDS / 3 && seen.without_boards >= 5 && seen.cylinders >= 5);
}

static void exact_counts_agree_with_the_dp(void **state) {
    (void)state;
    static const char *const rules[] = {
        "life", "fewest X\neach empty sees 1 X by grid\n",
        "each X sees 1/2 X by grid\neach empty sees not 1/2 X by grid\n",
        "grid hex\nfewest X\neach cell sees 1 X by grid\n"};
    tally seen = {0};
    for (size_t k = 0; k < sizeof rules / sizeof *rules; k++) {
        gridcert_rule *rule = rule_of(rules[k]);
        for (int width = 1; width <= 3; width++)
            try_strip((gc_strip_boards){rule, width, .is_tall = width == 2}, &seen);
        gridcert_rule_free(rule);
    }
    assert_int_equal(seen.solved, 12);
    assert_true(seen.uneven >= 3);
}

/* In a row, the first rule allows XX, XX.XX and so on. The second allows .XX., .XX.XX. and so on,
 * and the empty row. */
static void each_class_of_lengths_has_its_own_answer(void **state) {
    (void)state;
    gridcert_rule *pairs = rule_of("each X sees 1 X by grid\neach empty sees 2 X by grid\n");
    gridcert_rule *liars =
        rule_of("each X sees 1/2 X by grid\neach empty sees not 1/2 X by grid\n");
    for (int64_t extent = INT32_MAX - 2; extent <= INT32_MAX; extent++) {
        assert_int_equal(
            optimum((gc_strip_boards){pairs, .width = 1}, extent, GRIDCERT_METHOD_AUTO),
            extent % 3 == 2 ? (extent + 1) / 3 * 2 : GRIDCERT_NO_VALUE);
        assert_int_equal(
            optimum((gc_strip_boards){liars, .width = 1}, extent, GRIDCERT_METHOD_AUTO),
            extent % 3 == 1 ? extent / 3 * 2 : 0);
    }
    gridcert_rule_free(pairs);
    gridcert_rule_free(liars);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rules_agree_with_the_dp),
        cmocka_unit_test(exact_counts_agree_with_the_dp),
        cmocka_unit_test(each_class_of_lengths_has_its_own_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

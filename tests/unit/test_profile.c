/* The profile DP, and the rule that checks its proofs. */
#include "src/propose/propose.h"
#include "tests/support/boards.h"
#include "verify/check/check.h"

#include <gridcert/board.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct profile_result {
    gridcert_status status;
    gridcert_error error;
    gc_buffer certificate;
    check_verdict verdict;
    check_report report;
} profile_result;

static void write_rows(gc_buffer *text, const gridcert_placement *grid) {
    for (int64_t row = 0; row < grid->height; row++)
        gc_buffer_printf(text, "%.*s\n", (int)grid->length, grid->cells + row * grid->length);
}

/* Proves and checks. Without `propose`, the proposal is the worst there is: the required Xs. */
static profile_result prove_by_profile(const gridcert_board *board, gc_proposer *propose,
                                       const gridcert_options *options) {
    profile_result result = {0};
    gc_budget budget = gc_budget_start(options);
    gridcert_placement *bare = gc_placement_new(board), *proposal = NULL;
    if (propose)
        assert_int_equal(propose(board, GC_EFFORT_THOROUGH, &budget, &proposal, NULL), GRIDCERT_OK);
    gc_task task = {.board = board,
                    .proposal = proposal ? proposal : bare,
                    .budget = &budget,
                    .want_proof = true};
    gc_outcome outcome = {0};
    result.status = gc_prove_profile(&task, &outcome, &result.error);

    const gridcert_placement *witness = outcome.better ? outcome.better : task.proposal;
    gc_buffer *text = &result.certificate;
    gc_buffer_printf(text,
                     "gridcert certificate 1\nclaim %s %" PRId64 " %" PRId64
                     " run %d between %" PRId64 " %" PRId64 "\n",
                     board->cells ? "shape" : "maxx", board->length, board->height,
                     board->rule->run, gc_placement_count(witness), outcome.upper);
    if (board->cells) write_rows(text, bare);
    gc_buffer_puts(text, "witness\n");
    write_rows(text, witness);
    assert_non_null(outcome.proof.data);
    gc_buffer_printf(text, "%send\n", outcome.proof.data);
    result.verdict =
        check_certificate(&(check_request){.text = text->data, .size = text->size}, &result.report);
    gc_buffer_free(&outcome.proof);
    free(outcome.better);
    free(proposal);
    free(bare);
    return result;
}

static int64_t maximum(const gridcert_board *board) {
    profile_result result = prove_by_profile(board, NULL, NULL);
    assert_int_equal(result.status, GRIDCERT_OK);
    assert_int_equal(result.verdict, CHECK_VERIFIED);
    assert_int_equal(result.report.lower, result.report.upper);
    gc_buffer_free(&result.certificate);
    return result.report.upper;
}

static int64_t rectangle(int64_t length, int64_t height, int run) {
    return maximum(&GC_RUN_BOARD(length, height, run, NULL));
}

static int64_t shape(const char *text, int run) {
    gridcert_board *board = shape_of(text, run);
    int64_t value = maximum(board);
    gridcert_board_free(board);
    return value;
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    gc_random random = {11};
    for (int k = 0; k < 600; k++) {
        int length = 1 + k % 8, run = 2 + k % 5;
        gridcert_board *board = random_shape(&random, length, 22 / length, run);
        assert_int_equal(maximum(board), brute_force(board).maximum);
        gridcert_board_free(board);
    }
}

static void settles_trivial_boards(void **state) {
    (void)state;
    assert_int_equal(rectangle(1, 1, 2), 1);
    assert_int_equal(rectangle(63, 63, 64), 63 * 63);
    assert_int_equal(shape("##\n##\n", 3), 0);
    assert_int_equal(shape("XX\nXX\n", 3), 4);
    assert_int_equal(shape(".X.\n...\n", 2), 1);
}

/* OEIS A181018 and A181023. */
static void reproduces_published_squares(void **state) {
    (void)state;
    static const int run3[] = {1, 4, 6, 9, 16, 20, 26, 36, 42},
                     run4[] = {1, 4, 9, 12, 18, 26, 36, 44, 56};
    for (int side = 1; side <= 9; side++) {
        assert_int_equal(rectangle(side, side, 3), run3[side - 1]);
        assert_int_equal(rectangle(side, side, 4), run4[side - 1]);
    }
}

/* Kings stand on every other cell of every other row; width 2 with run 3 fills two lines in three.
 */
static void sweeps_long_boards_the_narrow_way(void **state) {
    (void)state;
    assert_int_equal(rectangle(3001, 7, 2), 1501 * 4);
    assert_int_equal(rectangle(2, 30000, 3), 40000);
    assert_int_equal(rectangle(30000, 2, 3), 40000);
    assert_int_equal(rectangle(80, 40, 50), 79 * 40);
}

/* The bounds are exact, so the rule must refuse each one lowered. */
static void assert_every_bound_is_needed(const gridcert_board *board) {
    profile_result result = prove_by_profile(board, NULL, NULL);
    assert_int_equal(result.verdict, CHECK_VERIFIED);
    const char *text = result.certificate.data;
    const char *at = strchr(strstr(text, "\ntile ") + 1, '\n') + 1;
    for (char *end = NULL; *at != 'e'; at = end + 1) {
        long bound = strtol(at, &end, 10);
        gc_buffer lowered = {0};
        gc_buffer_printf(&lowered, "%.*s%ld%s", (int)(at - text), text, bound - 1, end);
        check_report report;
        check_request request = {.text = lowered.data, .size = lowered.size};
        assert_int_equal(check_certificate(&request, &report), CHECK_REJECTED);
        assert_non_null(strstr(report.text, bound ? "breaks one of" : "is not from"));
        gc_buffer_free(&lowered);
    }
    gc_buffer_free(&result.certificate);
}

static void rule_refuses_any_lowered_bound(void **state) {
    (void)state;
    gc_random random = {12};
    for (int k = 0; k < 40; k++) {
        gridcert_board *board = random_shape(&random, 7, 7, 2 + k % 5);
        assert_every_bound_is_needed(board);
        gridcert_board_free(board);
    }
    assert_every_bound_is_needed(&GC_RUN_BOARD(7, 7, 5, NULL));
    assert_every_bound_is_needed(&GC_RUN_BOARD(8, 8, 8, NULL));
}

static void proof_does_not_depend_on_the_proposal(void **state) {
    (void)state;
    gridcert_board board = GC_RUN_BOARD(7, 8, 4, NULL);
    profile_result alone = prove_by_profile(&board, NULL, NULL);
    profile_result helped = prove_by_profile(&board, gc_propose, NULL);
    assert_int_equal(helped.verdict, CHECK_VERIFIED);
    assert_string_equal(strstr(alone.certificate.data, "proof"),
                        strstr(helped.certificate.data, "proof"));
    gc_buffer_free(&alone.certificate);
    gc_buffer_free(&helped.certificate);
}

/* Returns the bound, which the checker has confirmed. */
static int64_t undecided(gridcert_board board, const gridcert_options *options, const char *why) {
    profile_result result = prove_by_profile(&board, NULL, options);
    assert_int_equal(result.status, GRIDCERT_UNDECIDED);
    assert_non_null(strstr(result.error.message, why));
    assert_int_equal(result.verdict, CHECK_VERIFIED);
    gc_buffer_free(&result.certificate);
    return result.report.upper;
}

static bool after_many_polls(void *context) {
    return ++*(int *)context > 60;
}

/* The maximum is 68, and rows alone give 80. */
static void limits_leave_true_bounds(void **state) {
    (void)state;
    gridcert_board board = GC_RUN_BOARD(10, 10, 4, NULL);
    int polls = 0;
    assert_in_range(undecided(board, &(gridcert_options){.memory_limit = 4}, "memory limit"), 68,
                    79);
    gridcert_options options = {.cancelled = after_many_polls, .context = &polls};
    assert_in_range(undecided(board, &options, "interrupted"), 68, 79);
}

static void wide_boards_get_a_bound_from_tiles(void **state) {
    (void)state;
    gridcert_board wide = GC_RUN_BOARD(20, 20, 4, NULL), kings = GC_RUN_BOARD(60, 61, 2, NULL);
    assert_in_range(undecided(wide, NULL, "would not fit in memory"), 4 * 56, 16 * 18);

    profile_result result = prove_by_profile(&kings, gc_propose, NULL);
    assert_int_equal(result.status, GRIDCERT_OK);
    assert_string_equal(result.report.text, "maxx 60 61 run 2 = 930");
    gc_buffer_free(&result.certificate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force),
        cmocka_unit_test(settles_trivial_boards),
        cmocka_unit_test(reproduces_published_squares),
        cmocka_unit_test(sweeps_long_boards_the_narrow_way),
        cmocka_unit_test(rule_refuses_any_lowered_bound),
        cmocka_unit_test(proof_does_not_depend_on_the_proposal),
        cmocka_unit_test(limits_leave_true_bounds),
        cmocka_unit_test(wide_boards_get_a_bound_from_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The DP for rectangles with run 3, always from an empty proposal. */
#include "tests/support/boards.h"
#include "tests/support/engines.h"
#include "verify/check/check.h"
#include "verify/engines/engine.h"
#include "verify/engines/run3/transfer.h"

#include <gridcert/theorem.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gridcert_status status;
    int64_t lower, upper;
    gc_buffer certificate; /* empty if the prover gave no proof */
    gridcert_error error;
} answer;

static answer prove(int64_t length, int64_t height, gridcert_options options) {
    const gridcert_board board = {.length = length, .height = height, .rule = gc_run_rule(3)};
    findings outcome = run_engine(&gc_run3_engine, &board, &options, 0);
    answer found = {.status = outcome.status, .error = outcome.error};
    const gridcert_placement *best = outcome.witness.placement;
    assert_true(is_legal_placement(&board, best));
    found.lower = gc_placement_count(best);
    found.upper = outcome.bound.upper;
    if (outcome.bound.proof.size) {
        gc_buffer_printf(&found.certificate,
                         "gridcert certificate 1\nclaim maxx %" PRId64 " %" PRId64
                         " run 3 between %" PRId64 " %" PRId64 "\nwitness\n",
                         length, height, found.lower, found.upper);
        for (int64_t row = 0; row < height; row++)
            gc_buffer_printf(&found.certificate, "%.*s\n", (int)length, best->cells + row * length);
        gc_buffer_printf(&found.certificate, "%send\n", outcome.bound.proof.data);
    }
    findings_release(&outcome);
    return found;
}

static void assert_verifies(answer *found) {
    check_request request = {.text = found->certificate.data, .size = found->certificate.size};
    check_report report;
    if (check_certificate(&request, &report) != CHECK_VERIFIED) fail_msg("%s", report.text);
    gc_buffer_free(&found->certificate);
}

static void assert_proves(int64_t length, int64_t height, int64_t value) {
    answer found = prove(length, height, (gridcert_options){0});
    assert_int_equal(found.status, GRIDCERT_OK);
    assert_int_equal(found.lower, value);
    assert_int_equal(found.upper, value);
    assert_verifies(&found);
}

static void assert_agrees_with_theorem(int64_t length, int64_t height) {
    const int64_t value = run3_value(length, height);
    assert_proves(length, height, value);
}

static bool has_run(unsigned older, unsigned middle, unsigned newer, int depth) {
    for (int k = 0; k < depth; k++)
        for (int slope = -1; slope <= 1; slope++)
            if (k - slope >= 0 && k + slope >= 0 &&
                (older >> (k - slope) & middle >> k & newer >> (k + slope) & 1))
                return true;
    return false;
}

static void step_matches_its_definition(void **state) {
    (void)state;
    gc_random random = {1};
    for (int depth = 1; depth <= 10; depth++) {
        gc_ranks ranks;
        assert_true(gc_ranks_init(&ranks, depth));
        const size_t count = ranks.count, states = count * count;
        int16_t *in = test_malloc((2 * states + count) * sizeof *in);
        int16_t *gain = in + states, *out = gain + count;
        for (size_t k = 0; k < states + count; k++)
            in[k] = (int16_t)((int)gc_random_below(&random, 2000) - 1500);
        gc_transfer step = gc_transfer_over(&ranks, gain, in, out);
        gc_transfer_run(&step, 3);
        for (int sample = 0; count && sample < 300; sample++) {
            size_t a = gc_random_below(&random, count), b = gc_random_below(&random, count);
            int best = GC_FLOOR;
            for (size_t c = 0; c < count; c++)
                if (gain[c] + in[b * count + c] > best &&
                    !has_run(ranks.masks[a], ranks.masks[b], ranks.masks[c], depth))
                    best = gain[c] + in[b * count + c];
            assert_int_equal(out[a * count + b], best);
        }
        test_free(in);
        gc_ranks_free(&ranks);
    }
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    for (int64_t length = 1; length <= 10; length++)
        for (int64_t height = 1; length * height <= 20; height++)
            assert_proves(length, height,
                          brute_force(&GC_RUN_BOARD(length, height, 3, NULL)).maximum);
}

static void agrees_with_the_theorem_on_one_to_three_bands(void **state) {
    (void)state;
    for (int64_t length = 1; length <= 14; length++)
        for (int64_t height = 1; height <= length; height++)
            assert_agrees_with_theorem(length, height);
    assert_agrees_with_theorem(9, 30);
    assert_agrees_with_theorem(19, 19);
}

static void long_strips_pass_16_bits(void **state) {
    (void)state;
    assert_agrees_with_theorem(4, 20000);
    assert_agrees_with_theorem(3001, 12);
}

static void certificate_is_the_same_for_any_threads(void **state) {
    (void)state;
    answer one = prove(16, 15, (gridcert_options){.threads = 1});
    answer three = prove(16, 15, (gridcert_options){.threads = 3});
    assert_string_equal(one.certificate.data, three.certificate.data);
    gc_buffer_free(&one.certificate);
    assert_verifies(&three);
}

static bool after_some_polls(void *polls_left) {
    return (*(int *)polls_left)-- <= 0;
}

static void cancelling_at_any_poll_leaves_true_bounds(void **state) {
    (void)state;
    int with_proof = 0;
    for (int polls = 0;; polls++) {
        int left = polls;
        answer found =
            prove(9, 9, (gridcert_options){.cancelled = after_some_polls, .context = &left});
        assert_true(found.lower <= 42 && 42 <= found.upper);
        with_proof += found.status && found.certificate.size;
        if (found.certificate.size) assert_verifies(&found);
        if (!found.status) break;
        assert_int_equal(found.status, GRIDCERT_UNDECIDED);
    }
    assert_true(with_proof > 0);
}

static void says_when_a_board_is_out_of_reach(void **state) {
    (void)state;
    answer found = prove(18, 18, (gridcert_options){.memory_limit = 4});
    assert_int_equal(found.status, GRIDCERT_UNDECIDED);
    assert_non_null(strstr(found.error.message, "memory limit"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(step_matches_its_definition),
        cmocka_unit_test(agrees_with_brute_force),
        cmocka_unit_test(agrees_with_the_theorem_on_one_to_three_bands),
        cmocka_unit_test(long_strips_pass_16_bits),
        cmocka_unit_test(certificate_is_the_same_for_any_threads),
        cmocka_unit_test(cancelling_at_any_poll_leaves_true_bounds),
        cmocka_unit_test(says_when_a_board_is_out_of_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

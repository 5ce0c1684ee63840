/* The checker's core on seeded random rules, wraps and shapes, against code that it shares nothing
 * with. */
#include "models/encode/certificate.h"
#include "models/puzzle/sets.h"
#include "tests/support/boards.h"
#include "tests/support/claims.h"
#include "verify/check/state.h"
#include "verify/check/system.h"

#include <gridcert/board.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

static check_verdict verdict_on(const gridcert_board *board, const gc_witness *witness,
                                int64_t upper, const char *proof, check_report *report) {
    gc_buffer text;
    const gc_bound bound = {upper, .proof = {.data = (char *)proof, .size = strlen(proof)}};
    assert_int_equal(gc_write_certificate(board, witness, &bound, NULL, &text, NULL), GRIDCERT_OK);
    check_verdict verdict = check_and_confirm(text.data, text.size, report);
    gc_buffer_free(&text);
    return verdict;
}

static bool is_accepted(const gridcert_board *board, const gridcert_placement *placement) {
    check_report report;
    const gc_witness witness = {gc_placement_count(placement),
                                .placement = (gridcert_placement *)placement};
    return verdict_on(board, &witness, gc_area(board), "proof trivial\n", &report) ==
           CHECK_VERIFIED;
}

/* Xs are added one at a time, so each illegal board is one X from a legal one. Some boards are
 * wider than the 64 cells that the checker takes at once. */
static void accepts_just_the_legal_witnesses(void **state) {
    (void)state;
    gc_random random = {1};
    int rejected = 0, accepted = 0;
    for (int trial = 0; trial < 200; trial++) {
        bool is_wide = trial % 10 == 0;
        gridcert_board *board = random_puzzle(&random, is_wide ? 140 : 5, is_wide ? 3 : 5);
        gridcert_placement *placement = gc_placement_new(board);
        for (int64_t cell = board->length * board->height - 1; cell >= 0; cell--) {
            if (placement->cells[cell] != GC_FREE) continue;
            placement->cells[cell] = GC_X;
            bool is_legal = is_legal_placement(board, placement);
            assert_int_equal(is_accepted(board, placement), is_legal);
            accepted += is_legal;
            rejected += !is_legal;
            if (!is_legal || gc_random_below(&random, 4) == 0) placement->cells[cell] = GC_FREE;
        }
        free(placement);
        gridcert_board_free(board);
    }
    assert_true(accepted > 500 && rejected > 500);
}

static void compare_sets(checker *self) {
    const gridcert_board *board = self->request->context;
    self->version = CHECK_LATEST_VERSION;
    const check_board same = {board->length, board->height, check_read_rule(self, INT32_MAX),
                              board->cells, .wrap = (check_wrap)board->wrap};
    assert_int_equal(same.rule->is_transposable, gc_rule_keeps(board->rule, GC_TRANSPOSE));
    assert_int_equal(same.rule->has_star, board->rule->has_star);
    assert_int_equal(same.rule->has_plus, board->rule->has_plus);
    const check_system system = check_lay(self, &same);
    int64_t count = 0;
    for (gc_sets sets = {.board = board}; gc_sets_next(&sets); count++) {
        assert_true(count < system.constraint_count);
        assert_int_equal(system.starts[count + 1] - system.starts[count], sets.set.size);
        for (int k = 0; k < sets.set.size; k++)
            assert_int_equal(system.members[system.starts[count] + k], sets.set.cells[k]);
    }
    assert_int_equal(count, system.constraint_count);
}

static void numbers_the_sets_as_the_provers_do(void **state) {
    (void)state;
    gc_random random = {2};
    for (int trial = 0; trial < 500; trial++) {
        gridcert_board *board = random_puzzle(&random, 6, 5);
        gc_buffer text = {0};
        gc_write_rule(&text, board->rule);
        const check_request request = {.text = text.data, .size = text.size, .context = board};
        check_report report;
        assert_int_equal(check_run(&request, &report, compare_sets), CHECK_VERIFIED);
        gc_buffer_free(&text);
        gridcert_board_free(board);
    }
}

static void proves_no_bound_under_the_maximum(void **state) {
    (void)state;
    static const char *const proofs[] = {"proof trivial\n",
                                         "proof trivial greedy 1\n",
                                         "proof trivial greedy 2\n",
                                         "proof trivial boxes 2\n",
                                         "proof rectangle proof trivial greedy 1\n",
                                         "proof rectangle proof trivial greedy 3\n",
                                         "proof rectangle proof trivial boxes 1\n"};
    gc_random random = {3};
    int tight = 0;
    for (int trial = 0; trial < 600; trial++) {
        gridcert_board *board = random_puzzle(&random, 4, 3);
        gridcert_placement *required = gc_placement_new(board);
        const int64_t maximum = brute_force(board).maximum;
        for (size_t k = 0; k < sizeof proofs / sizeof *proofs; k++) {
            check_report report;
            const gc_witness bare = {.count = gc_placement_count(required)};
            tight += verdict_on(board, &bare, maximum, proofs[k], &report) == CHECK_VERIFIED;
            assert_int_equal(verdict_on(board, &bare, maximum - 1, proofs[k], &report),
                             CHECK_REJECTED);
        }
        free(required);
        gridcert_board_free(board);
    }
    assert_true(tight > 500);
}

static bool count_poll(void *polls) {
    ++*(int *)polls;
    return false;
}

static int polls_in(gc_buffer *text, check_verdict verdict) {
    int polls = 0;
    const check_request request = {
        .text = text->data, .size = text->size, .stop = count_poll, .context = &polls};
    check_report report;
    assert_int_equal(check_certificate(&request, &report), verdict);
    check_report_release(&report);
    gc_buffer_free(text);
    return polls;
}

static void polls_in_every_long_loop(void **state) {
    (void)state;
    enum { MILLION = 1 << 20 };
    gc_buffer text = {0};
    for (int k = 0; k < MILLION; k++) gc_buffer_puts(&text, "c  \n    ");
    assert_true(polls_in(&text, CHECK_REJECTED) >= 7);

    gc_buffer_puts(&text, "gridcert certificate 2 claim maxx 2048 2048 run 64 between 0 4194304 "
                          "witness none proof trivial greedy 4 end");
    assert_true(polls_in(&text, CHECK_VERIFIED) >= 16);

    gc_buffer_puts(&text, "gridcert certificate 2 claim maxx 1 1048576 run 3 between 0 1048576 "
                          "witness none proof dp scale 1 band 0 0 weights 1 bound 1048576 end");
    assert_true(polls_in(&text, CHECK_VERIFIED) >= 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_just_the_legal_witnesses),
        cmocka_unit_test(numbers_the_sets_as_the_provers_do),
        cmocka_unit_test(proves_no_bound_under_the_maximum),
        cmocka_unit_test(polls_in_every_long_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

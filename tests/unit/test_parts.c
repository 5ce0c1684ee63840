/* The DP for any puzzle, and the rule that checks its proofs. */
#include "models/encode/certificate.h"
#include "tests/support/boards.h"
#include "tests/support/engines.h"
#include "verify/engines/parts/case.h"

#include <gridcert/board.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The checker finds just this bound: it accepts it, and rejects one less. */
static void assert_proves(const gridcert_board *board, const gridcert_placement *witness,
                          int64_t upper, const gc_buffer *proof) {
    assert_true(is_legal_placement(board, witness));
    assert_int_equal(verdict_on_proof(board, witness, upper, proof), GRIDCERT_OK);
    gridcert_placement *bare = gc_placement_new(board);
    assert_int_equal(verdict_on_proof(board, bare, upper - 1, proof), GRIDCERT_WRONG);
    free(bare);
}

typedef struct proven {
    gridcert_status status;
    gridcert_error error;
    int64_t lower, upper;
} proven;

/* Proves and checks, from the worst proposal there is: the required Xs. Frees the board. */
static proven prove(gridcert_board *board, const gridcert_options *options) {
    findings found = run_engine(&gc_parts_engine, board, options, 0);
    const proven result = {found.status, found.error, found.witness.count, found.bound.upper};
    if (result.upper < INT64_MAX)
        assert_proves(board, found.witness.placement, result.upper, &found.bound.proof);
    findings_release(&found);
    gridcert_board_free(board);
    return result;
}

static int64_t maximum(gridcert_board *board) {
    proven result = prove(board, NULL);
    assert_int_equal(result.status, GRIDCERT_OK);
    assert_int_equal(result.lower, result.upper);
    return result.upper;
}

static gridcert_board *plane(int64_t length, int64_t height, const char *rule) {
    return rectangle_of(length, height, rule, GRIDCERT_WRAP_NONE);
}

static gridcert_board *small_puzzle(gc_random *random, int number) {
    int length = 1 + number % 6;
    return random_puzzle(random, length, 16 / length);
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    gc_random random = {11};
    for (int k = 0; k < 600; k++) {
        gridcert_board *board = small_puzzle(&random, k);
        int64_t expected = brute_force(board).maximum;
        assert_int_equal(maximum(board), expected);
    }
}

static void settles_trivial_boards(void **state) {
    (void)state;
    assert_int_equal(maximum(plane(1, 1, "run:2")), 1);
    assert_int_equal(maximum(plane(63, 63, "run:64")), 63 * 63);
    assert_int_equal(maximum(shape_of("##\n##\n", 3)), 0);
    assert_int_equal(maximum(shape_of("XX\nXX\n", 3)), 4);
    assert_int_equal(maximum(shape_of(".X.\n...\n", 2)), 1);
    assert_int_equal(maximum(plane(3, 2, "X")), 0);
}

/* Kings stand on every other cell of every other row; width 2 with run 3 fills two columns in
 * three. */
static void settles_long_boards(void **state) {
    (void)state;
    assert_int_equal(maximum(plane(1001, 7, "run:2")), 501 * 4);
    assert_int_equal(maximum(plane(2, 6000, "run:3")), 8000);
    assert_int_equal(maximum(plane(6000, 2, "run:3")), 8000);
    assert_int_equal(maximum(plane(80, 40, "run:50")), 79 * 40);
}

static bool after_some_polls(void *context) {
    return --*(long *)context < 0;
}

/* The maximum is 68 (OEIS A181023), and rows alone give 80. */
static void every_stop_leaves_proven_bounds(void **state) {
    (void)state;
    proven result = {.status = GRIDCERT_UNDECIDED};
    int useful_stops = 0;
    for (long allowed = 0; result.status == GRIDCERT_UNDECIDED; allowed += 1 + allowed) {
        long polls = allowed;
        gridcert_options options = {.threads = 1, .cancelled = after_some_polls, .context = &polls};
        result = prove(plane(10, 10, "run:4"), &options);
        assert_in_range(68, result.lower, result.upper);
        if (result.status) assert_string_equal(result.error.message, "interrupted");
        useful_stops += result.status && result.upper < 80;
    }
    assert_int_equal(result.status, GRIDCERT_OK);
    assert_true(useful_stops > 0);
}

static void assert_solver_proves(const gc_parts_solver *solver, const gridcert_board *board) {
    gc_buffer proof = {0};
    gc_buffer_puts(&proof, "proof parts\n");
    gc_case_write(solver, solver->root, &proof);
    gridcert_placement *witness = gc_placement_new(board);
    gc_solver_place(solver, solver->root->bounds.is_x, witness);
    assert_int_equal(gc_placement_count(witness), solver->required + solver->root->bounds.lower);
    assert_proves(board, witness, solver->required + solver->root->bounds.upper, &proof);
    free(witness);
    gc_buffer_free(&proof);
}

/* Such strips go to the search of suffixes, but not if every filling is kept. */
static void strips_agree_by_both_ways(void **state) {
    (void)state;
    gc_random random = {15};
    gc_budget budget = gc_budget_start(NULL);
    for (int k = 0; k < 6; k++) {
        char cells[5 * 40];
        for (size_t cell = 0; cell < sizeof cells; cell++)
            cells[cell] = gc_random_below(&random, 30) ? GC_FREE : GC_HOLE;
        const gridcert_board strip = GC_RUN_BOARD(40, 5, 3 + k % 2, cells);
        int64_t maxima[2];
        for (int keeps_all = 0; keeps_all < 2; keeps_all++) {
            gc_parts_solver solver;
            gc_solver_start(&solver, &budget, keeps_all, NULL);
            assert_int_equal(gc_solver_lay(&solver, &strip, NULL, NULL), GRIDCERT_OK);
            assert_int_equal(gc_case_improve(&solver, solver.root, GC_NO_BOARD, GC_ANY_EFFORT),
                             GRIDCERT_OK);
            assert_int_equal(solver.root->bounds.lower, solver.root->bounds.upper);
            assert_solver_proves(&solver, &strip);
            maxima[keeps_all] = solver.root->bounds.upper;
            gc_solver_close(&solver);
        }
        assert_int_equal(maxima[0], maxima[1]);
    }
}

/* Splits each open part on a random site, down to `depth`. */
static void split_at_random(gc_parts_solver *solver, gc_proof_case *self, gc_random *random,
                            int depth) {
    for (int32_t k = 0; depth > 0 && k < self->part_count; k++) {
        gc_part *part = &self->parts[k];
        if (gc_member_count(&part->system, 0) == 1) continue;
        int32_t site = (int32_t)gc_random_below(random, (uint64_t)part->system.site_count);
        assert_int_equal(gc_part_split(solver, part, site), GRIDCERT_OK);
        for (int side = 0; side < 2; side++)
            split_at_random(solver, part->cases[side], random, depth - 1);
        gc_part_gather(part);
    }
    gc_case_gather(self);
}

static void cases_lose_no_optimum(void **state) {
    (void)state;
    gc_random random = {12};
    gc_budget budget = gc_budget_start(NULL);
    for (int k = 0; k < 300; k++) {
        gridcert_board *board = small_puzzle(&random, k);
        gc_parts_solver solver;
        gc_solver_start(&solver, &budget, k % 2, NULL);
        assert_int_equal(gc_solver_lay(&solver, board, NULL, NULL), GRIDCERT_OK);
        split_at_random(&solver, solver.root, &random, 3);
        assert_solver_proves(&solver, board);
        assert_int_equal(gc_case_improve(&solver, solver.root, GC_NO_BOARD, GC_ANY_EFFORT),
                         GRIDCERT_OK);
        assert_int_equal(solver.required + solver.root->bounds.lower, brute_force(board).maximum);
        assert_int_equal(solver.root->bounds.lower, solver.root->bounds.upper);
        assert_solver_proves(&solver, board);
        gc_solver_close(&solver);
        gridcert_board_free(board);
    }
}

/* Changes digits of true proofs at random. None may then give a bound under the maximum. */
static void altered_proofs_prove_nothing_false(void **state) {
    (void)state;
    gc_random random = {16};
    gc_budget budget = gc_budget_start(NULL);
    for (int k = 0; k < 200; k++) {
        gridcert_board *board = small_puzzle(&random, k);
        gridcert_placement *bare = gc_placement_new(board);
        gc_parts_solver solver;
        gc_solver_start(&solver, &budget, false, NULL);
        assert_int_equal(gc_solver_lay(&solver, board, NULL, NULL), GRIDCERT_OK);
        split_at_random(&solver, solver.root, &random, k % 3);
        assert_int_equal(gc_case_improve(&solver, solver.root, GC_NO_BOARD, GC_ANY_EFFORT),
                         GRIDCERT_OK);
        const int64_t too_low = solver.required + solver.root->bounds.lower - 1;
        for (int attempt = 0; attempt < 30; attempt++) {
            gc_buffer proof = {0};
            gc_buffer_puts(&proof, "proof parts\n");
            gc_case_write(&solver, solver.root, &proof);
            char *digit = strpbrk(proof.data + gc_random_below(&random, proof.size), "0123456789");
            if (digit) *digit = (char)('0' + gc_random_below(&random, 10));
            assert_int_equal(verdict_on_proof(board, bare, too_low, &proof), GRIDCERT_WRONG);
            gc_buffer_free(&proof);
        }
        gc_solver_close(&solver);
        free(bare);
        gridcert_board_free(board);
    }
}

static void assert_fills_keep(void *context, const gridcert_placement *optimal) {
    gc_budget budget = {.options.memory_limit = 64, .deadline = INFINITY};
    gc_parts_solver solver;
    gc_solver_start(&solver, &budget, false, NULL);
    assert_int_equal(gc_solver_lay(&solver, context, NULL, optimal), GRIDCERT_OK);
    gridcert_placement *kept = gc_placement_new(context);
    gc_solver_place(&solver, solver.root->bounds.is_x, kept);
    assert_true(is_legal_placement(context, kept));
    assert_int_equal(gc_placement_count(kept), gc_placement_count(optimal));
    free(kept);
    gc_solver_close(&solver);
}

static void fills_turn_each_optimum_into_one(void **state) {
    (void)state;
    gc_random random = {13};
    for (int k = 0; k < 150; k++) {
        gridcert_board *board = small_puzzle(&random, k);
        brute_force_each(board, assert_fills_keep, board);
        gridcert_board_free(board);
    }
}

/* The bound that panels reach with this effort, which the checker has confirmed. */
static int64_t bound_by_panels(const gridcert_board *board, uint64_t effort) {
    findings found = run_engine(&gc_panels_engine, board, NULL, effort);
    const int64_t upper = found.bound.upper;
    if (upper < INT64_MAX) assert_proves(board, found.witness.placement, upper, &found.bound.proof);
    findings_release(&found);
    return upper;
}

static void panels_never_bound_too_low(void **state) {
    (void)state;
    gc_random random = {14};
    int divided = 0;
    for (int k = 0; k < 300; k++) {
        gridcert_board *board = small_puzzle(&random, k);
        int64_t upper = bound_by_panels(board, 1 << 16);
        assert_true(upper >= brute_force(board).maximum);
        divided += upper < INT64_MAX;
        gridcert_board_free(board);
    }
    assert_true(divided > 150);
}

/* A 2 by 2 panel holds one king, and a 5 by 5 one holds 18 Xs with run 4 (OEIS A181023). */
static void panels_bound_wide_boards(void **state) {
    (void)state;
    gridcert_board *kings = plane(600, 601, "kings"), *wide = plane(500, 500, "run:4");
    assert_int_equal(bound_by_panels(kings, 1 << 16), 300 * 301);
    assert_in_range(bound_by_panels(wide, 1 << 24), 500 * 500 / 2, 100 * 100 * 18);
    gridcert_board_free(kings);
    gridcert_board_free(wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force),
        cmocka_unit_test(settles_trivial_boards),
        cmocka_unit_test(settles_long_boards),
        cmocka_unit_test(every_stop_leaves_proven_bounds),
        cmocka_unit_test(strips_agree_by_both_ways),
        cmocka_unit_test(cases_lose_no_optimum),
        cmocka_unit_test(altered_proofs_prove_nothing_false),
        cmocka_unit_test(fills_turn_each_optimum_into_one),
        cmocka_unit_test(panels_never_bound_too_low),
        cmocka_unit_test(panels_bound_wide_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

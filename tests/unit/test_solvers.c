/* The SAT and ILP provers, with their lemmas, against brute force and the checker. */
#include "models/base/parallel.h"
#include "models/encode/certificate.h"
#include "src/solve/prove.h"
#include "tests/support/boards.h"
#include "tests/support/engines.h"
#include "verify/engines/lemma/cache.h"
#include "verify/engines/lemma/climb.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <glpk.h>
#include <stdlib.h>
#include <string.h>

static gridcert_method method_of(void **state) {
    return *(const gridcert_method *)*state;
}

static const gc_engine *engine_of(void **state) {
    return method_of(state) == GRIDCERT_METHOD_SAT ? &gc_sat_engine : &gc_ilp_engine;
}

/* Returns the maximum, which the checker has confirmed. */
static int64_t certify(gridcert_method method, const gridcert_board *board) {
    gridcert_result result;
    gridcert_error error = {""};
    gridcert_options options = {.method = method};
    if (gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, &error))
        fail_msg("%s", error.message);
    assert_int_equal(result.method, method);
    assert_true(result.attempts[0].checked);
    int64_t value = result.upper;
    gridcert_result_release(&result);
    return value;
}

static int64_t confirmed_bound(const gridcert_board *board, const findings *found) {
    assert_true(is_legal_placement(board, found->witness.placement));
    assert_int_equal(gc_placement_count(found->witness.placement), found->witness.count);
    assert_int_equal(
        verdict_on_proof(board, found->witness.placement, found->bound.upper, &found->bound.proof),
        GRIDCERT_OK);
    return found->bound.upper;
}

static void agrees_with_brute_force_on_rectangles(void **state) {
    for (int run = 2; run <= 6; run++)
        for (int length = 1; length <= 7; length++)
            for (int height = 1; height <= 7 && length * height <= 18; height++) {
                gridcert_board board = GC_RUN_BOARD(length, height, run, NULL);
                assert_int_equal(certify(method_of(state), &board), brute_force(&board).maximum);
            }
}

static void agrees_with_brute_force_on_shapes(void **state) {
    gc_random random = {7};
    for (int k = 0; k < 80; k++) {
        gridcert_board *board = random_shape(&random, 4 + k % 3, 6 - k % 3, 2 + k % 3 + k % 2);
        assert_int_equal(certify(method_of(state), board), brute_force(board).maximum);
        gridcert_board_free(board);
    }
}

static void agrees_with_the_dp_on_larger_shapes(void **state) {
    gc_random random = {11};
    for (int k = 0; k < 15; k++) {
        gridcert_board *board = random_shape(&random, 8, 7, 2 + k % 3);
        assert_int_equal(certify(method_of(state), board), certify(GRIDCERT_METHOD_DP, board));
        gridcert_board_free(board);
    }
}

static void agrees_with_brute_force_on_any_rule(void **state) {
    gc_random random = {13};
    for (int k = 0; k < 400; k++) {
        gridcert_board *board = random_puzzle(&random, 4 + k % 2, 5 - k % 2);
        assert_int_equal(certify(method_of(state), board), brute_force(board).maximum);
        gridcert_board_free(board);
    }
}

/* These are large enough for lemmas within lemmas, and for windows across a wrapped edge. */
static void the_two_agree_on_larger_puzzles(void **state) {
    (void)state;
    gc_random random = {17};
    for (int k = 0; k < 60; k++) {
        gridcert_board *board = random_puzzle(&random, 6, 7);
        assert_int_equal(certify(GRIDCERT_METHOD_SAT, board), certify(GRIDCERT_METHOD_ILP, board));
        gridcert_board_free(board);
    }
}

/* OEIS A030978, A008794, A006075 and A104519. The last two count the empty cells. */
static void solves_the_chessboard_classics(void **state) {
    static const struct {
        const char *rule;
        int maximum;
    } cases[] = {
        {"knights", 32}, {"kings", 16}, {"dominate:knight", 64 - 12}, {"dominate:grid", 64 - 16}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board *board = rectangle_of(8, 8, cases[k].rule, GRIDCERT_WRAP_NONE);
        assert_int_equal(certify(method_of(state), board), cases[k].maximum);
        gridcert_board_free(board);
    }
}

/* Whether a proof from nothing has these words, and is accepted. */
static bool proof_has(const gc_engine *engine, gridcert_board *board, const char *words) {
    findings found = run_engine(engine, board, NULL, 0);
    assert_int_equal(found.status, GRIDCERT_OK);
    assert_int_equal(confirmed_bound(board, &found), found.witness.count);
    bool has = strstr(found.bound.proof.data, words) != NULL;
    findings_release(&found);
    gridcert_board_free(board);
    return has;
}

static void uses_the_lemmas_that_are_sound(void **state) {
    const gc_engine *prove = engine_of(state);
    const gridcert_wrap plane = GRIDCERT_WRAP_NONE;
    assert_true(proof_has(prove, rectangle_of(6, 6, "dominate:king", plane), " at "));
    assert_true(proof_has(prove, rectangle_of(5, 6, "kings", GRIDCERT_WRAP_LENGTH), " at "));
    assert_false(proof_has(prove, rectangle_of(7, 6, "run:3", plane), " at "));
    assert_true(proof_has(prove, rectangle_of(7, 6, "run:3", plane), " turned "));
    assert_false(proof_has(prove, rectangle_of(7, 6, "turn none\n.XX\nXX.", plane), " turned "));
}

static void proves_trivial_shapes(void **state) {
    static const struct {
        const char *text;
        int maximum;
    } cases[] = {{"#", 0},  {"X", 1}, {"##\n##", 0}, {"XX#X\n#X#X", 5}, {"..#..\n..#..", 8},
                 {"X.X", 2}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board *board = shape_of(cases[k].text, 3);
        assert_int_equal(certify(method_of(state), board), cases[k].maximum);
        gridcert_board_free(board);
    }
}

/* OEIS A181018 and A181023. */
static void reproduces_published_squares(void **state) {
    assert_int_equal(certify(method_of(state), &GC_RUN_BOARD(7, 7, 3, NULL)), 26);
    assert_int_equal(certify(method_of(state), &GC_RUN_BOARD(8, 8, 3, NULL)), 36);
    assert_int_equal(certify(method_of(state), &GC_RUN_BOARD(6, 6, 4, NULL)), 26);
}

static void improves_on_empty_proposals(void **state) {
    gc_random random = {3};
    for (int k = 0; k < 24; k++) {
        gridcert_board plain = GC_RUN_BOARD(3 + k / 2 % 4, 4 + k / 8, 3, NULL);
        gridcert_board *shape = k % 2 ? random_shape(&random, 7, 6, 2 + k % 3) : NULL;
        const gridcert_board *board = shape ? shape : &plain;
        findings found = run_engine(engine_of(state), board, NULL, 0);
        assert_int_equal(found.status, GRIDCERT_OK);
        assert_int_equal(found.witness.count, found.bound.upper);
        assert_int_equal(confirmed_bound(board, &found), certify(GRIDCERT_METHOD_DP, board));
        findings_release(&found);
        gridcert_board_free(shape);
    }
}

static bool count_down(void *context) {
    return --*(atomic_int *)context < 0;
}

/* Wherever the search stops, its bound comes with a proof. 7x6 holds 23 (OEIS A181019). */
static void proves_a_bound_when_cancelled(void **state) {
    gridcert_board board = GC_RUN_BOARD(7, 6, 3, NULL);
    gridcert_status status = GRIDCERT_UNDECIDED;
    int64_t last_bound = 0;
    for (int allowed = 1; status; allowed += 1 + allowed / 4) {
        atomic_int polls = allowed;
        findings found =
            run_engine(engine_of(state), &board,
                       &(gridcert_options){.cancelled = count_down, .context = &polls}, 0);
        status = found.status;
        assert_string_equal(found.error.message, status ? "interrupted" : "");
        assert_true(gc_has_bounds(status));
        assert_in_range(confirmed_bound(&board, &found), 23, status ? 42 : 23);
        if (status) last_bound = found.bound.upper;
        findings_release(&found);
    }
    assert_in_range(last_bound, 23, 24); /* Two halves of 7x3 hold 12 each. */
}

static void expect_undecided(const gridcert_board *board, gridcert_options options,
                             const char *reason) {
    gridcert_result result;
    gridcert_error error = {""};
    assert_int_equal(gridcert_prove(board, GRIDCERT_GOAL_PROOF, &options, &result, &error),
                     GRIDCERT_UNDECIDED);
    if (!strstr(error.message, reason)) fail_msg("%s", error.message);
    assert_true(result.lower < result.upper);
    gridcert_result_release(&result);
}

/* Its sets alone would take 30 MiB. */
static void counts_the_sets_towards_the_memory_limit(void **state) {
    gridcert_board board = GC_RUN_BOARD(256, 256, 64, NULL);
    findings found =
        run_engine(engine_of(state), &board, &(gridcert_options){.memory_limit = 4}, 0);
    assert_int_equal(found.status, GRIDCERT_UNDECIDED);
    assert_non_null(strstr(found.error.message, "the list of constraints needs"));
    assert_null(found.bound.proof.data);
    findings_release(&found);
}

static void expect_one_proof(const gc_engine *engine, const gridcert_board *board, uint64_t work) {
    findings found[2];
    for (unsigned k = 0; k < 2; k++) {
        found[k] = run_engine(engine, board, &(gridcert_options){.threads = k + 1}, work);
        assert_int_equal(found[k].status, work ? GRIDCERT_UNDECIDED : GRIDCERT_OK);
        assert_in_range(confirmed_bound(board, &found[k]), found[k].witness.count, 54);
    }
    assert_int_equal(found[0].work, found[1].work);
    assert_string_equal(found[0].bound.proof.data, found[1].bound.proof.data);
    findings_release(&found[0]);
    findings_release(&found[1]);
}

static void a_fixed_effort_stops_at_the_same_place(void **state) {
    expect_one_proof(engine_of(state), &GC_RUN_BOARD(9, 9, 3, NULL), 10 * 1000 * 1000);
}

static void the_number_of_threads_changes_no_byte(void **state) {
    (void)state;
    expect_one_proof(&gc_sat_engine, &GC_RUN_BOARD(9, 8, 3, NULL), 0);
}

static int count_output(void *context, const char *text) {
    (void)text;
    ++*(int *)context;
    return 1;
}

static void the_host_keeps_its_glpk_state(void **state) {
    (void)state;
    int outputs = 0;
    glp_term_hook(count_output, &outputs);
    glp_prob *own = glp_create_prob();
    assert_int_equal(certify(GRIDCERT_METHOD_ILP, &GC_RUN_BOARD(5, 4, 3, NULL)), 12);
    glp_printf("still hooked\n");
    assert_int_equal(outputs, 1);
    glp_delete_prob(own);
    glp_free_env();
}

static void stops_at_its_limits(void **state) {
    gridcert_method method = method_of(state);
    gridcert_board hard = GC_RUN_BOARD(24, 24, 3, NULL), vast = GC_RUN_BOARD(300, 300, 3, NULL);
    expect_undecided(&hard, (gridcert_options){.method = method, .time_limit = 0.2}, "time limit");
    expect_undecided(&hard, (gridcert_options){.method = method, .memory_limit = 1},
                     "memory limit");
    expect_undecided(&vast, (gridcert_options){.method = method}, "65536 cells");
}

enum { TABLE_SIDE = 6, TABLE_ENTRIES = TABLE_SIDE * TABLE_SIDE };

typedef struct table {
    gc_budget budget;
    gc_lemma_cache *lemmas;
    gridcert_result results[TABLE_ENTRIES];
    gridcert_status statuses[TABLE_ENTRIES];
} table;

static void prove_entry(void *context, size_t index, unsigned worker) {
    (void)worker;
    table *self = context;
    gridcert_board board =
        GC_RUN_BOARD((int64_t)(index % TABLE_SIDE) + 1, (int64_t)(index / TABLE_SIDE) + 1, 3, NULL);
    self->statuses[index] =
        gc_prove(&board, GRIDCERT_GOAL_CERTIFICATE, &self->budget,
                 &(gc_given){.lemmas = self->lemmas}, &self->results[index], NULL);
}

static void a_cache_shared_by_threads_changes_no_byte(void **state) {
    table *alone = calloc(2, sizeof *alone), *shared = alone + 1;
    assert_non_null(alone);
    alone->budget = shared->budget =
        gc_budget_start(&(gridcert_options){.method = method_of(state)});
    shared->lemmas = gc_lemma_cache_new();
    gc_parallel_for(1, TABLE_ENTRIES, prove_entry, alone);
    gc_parallel_for(4, TABLE_ENTRIES, prove_entry, shared);
    for (size_t k = 0; k < TABLE_ENTRIES; k++) {
        assert_int_equal(alone->statuses[k] | shared->statuses[k], GRIDCERT_OK);
        assert_string_equal(alone->results[k].certificate, shared->results[k].certificate);
        gridcert_result_release(&alone->results[k]);
        gridcert_result_release(&shared->results[k]);
    }
    gc_lemma_cache_free(shared->lemmas);
    free(alone);
}

static void a_cache_spares_proving_lemmas_again(void **state) {
    const gc_budget budget = gc_budget_start(&(gridcert_options){.method = method_of(state)});
    const gc_given given = {.lemmas = gc_lemma_cache_new()};
    uint64_t bytes[2];
    for (int round = 0; round < 2; round++) {
        gridcert_result result;
        assert_int_equal(gc_prove(&GC_RUN_BOARD(6, 5, 3, NULL), GRIDCERT_GOAL_PROOF, &budget,
                                  &given, &result, NULL),
                         GRIDCERT_OK);
        bytes[round] = gc_lemma_cache_bytes(given.lemmas);
        gridcert_result_release(&result);
    }
    assert_true(bytes[0] > 0);
    assert_int_equal(bytes[0], bytes[1]);
    gc_lemma_cache_free(given.lemmas);
}

static void a_lemma_climbs_to_a_best_board_around_its_holes_and_required_xs(void **state) {
    (void)state;
    char cells[6 * 6];
    memset(cells, GC_FREE, sizeof cells);
    cells[8] = cells[27] = GC_HOLE;
    cells[14] = cells[15] = GC_X;
    gc_step step = {.board = GC_RUN_BOARD(6, 6, 3, cells)};
    const gc_budget budget = gc_budget_start(&(gridcert_options){0});
    gridcert_placement *best = gc_placement_new(&step.board);
    gc_witness witness = {.placement = best};
    assert_int_equal(gc_board_system_lay(&step.system, &step.board, &budget, NULL), GRIDCERT_OK);
    assert_int_equal(gc_step_climb(&step, &witness, 10000000, &budget, NULL), GRIDCERT_OK);
    assert_true(gc_step_allows(&step, best->cells));
    for (size_t cell = 0; cell < sizeof cells; cell++)
        if (cells[cell] != GC_FREE) assert_int_equal(best->cells[cell], cells[cell]);
    assert_int_equal(witness.count, certify(GRIDCERT_METHOD_DP, &step.board));
    gridcert_placement_free(best);
    gc_board_system_release(&step.system);
}

#define FOR_BOTH(test)                                                                             \
    {"sat " #test, test, NULL, NULL, &sat}, {                                                      \
        "ilp " #test, test, NULL, NULL, &ilp                                                       \
    }

int main(void) {
    gridcert_method sat = GRIDCERT_METHOD_SAT, ilp = GRIDCERT_METHOD_ILP;
    const struct CMUnitTest tests[] = {
        FOR_BOTH(agrees_with_brute_force_on_rectangles),
        FOR_BOTH(agrees_with_brute_force_on_shapes),
        FOR_BOTH(agrees_with_the_dp_on_larger_shapes),
        FOR_BOTH(agrees_with_brute_force_on_any_rule),
        cmocka_unit_test(the_two_agree_on_larger_puzzles),
        FOR_BOTH(solves_the_chessboard_classics),
        FOR_BOTH(uses_the_lemmas_that_are_sound),
        FOR_BOTH(a_fixed_effort_stops_at_the_same_place),
        FOR_BOTH(counts_the_sets_towards_the_memory_limit),
        cmocka_unit_test(the_number_of_threads_changes_no_byte),
        cmocka_unit_test(the_host_keeps_its_glpk_state),
        cmocka_unit_test(a_lemma_climbs_to_a_best_board_around_its_holes_and_required_xs),
        FOR_BOTH(proves_trivial_shapes),
        FOR_BOTH(reproduces_published_squares),
        FOR_BOTH(improves_on_empty_proposals),
        FOR_BOTH(proves_a_bound_when_cancelled),
        FOR_BOTH(stops_at_its_limits),
        FOR_BOTH(a_cache_shared_by_threads_changes_no_byte),
        FOR_BOTH(a_cache_spares_proving_lemmas_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

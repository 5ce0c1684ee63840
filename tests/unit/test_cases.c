/* Cases: those that memory forces, and those that a work folder keeps and shards share. */
#include "models/encode/certificate.h"
#include "src/solve/count.h"
#include "src/solve/prove.h"
#include "tests/support/boards.h"
#include "tests/support/engines.h"
#include "verify/engines/parts/ways.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

static int remove_one(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    return remove(path);
}

typedef struct folder {
    char path[32];
    gc_store *store;
} folder;

static folder new_folder(void) {
    folder made = {.path = "/tmp/gridcert-cases-XXXXXX"};
    assert_non_null(mkdtemp(made.path));
    assert_int_equal(gc_store_open(made.path, "a test\n", &made.store, NULL), GRIDCERT_OK);
    return made;
}

static void remove_folder(folder *made) {
    gc_store_free(made->store);
    nftw(made->path, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static bool after_some_polls(void *context) {
    return --*(long *)context < 0;
}

/* Returns the status. The bounds must hold `maximum`, and a proven one must pass the checker. */
static gridcert_status prove(const gridcert_board *board, gc_shard *work, gridcert_options options,
                             int64_t maximum, const char *wanted_word) {
    options.method = GRIDCERT_METHOD_DP;
    options.threads = 1;
    const gc_budget budget = gc_budget_start(&options);
    gridcert_result result;
    gridcert_error error;
    gridcert_status status = gc_prove(board, GRIDCERT_GOAL_CERTIFICATE, &budget,
                                      &(gc_given){.shard = work}, &result, &error);
    if (status != GRIDCERT_OK && status != GRIDCERT_UNDECIDED) fail_msg("%s", error.message);
    assert_in_range(maximum, result.lower, result.upper);
    if (status == GRIDCERT_OK) {
        assert_int_equal(
            gridcert_check(NULL, result.certificate, result.certificate_size, NULL, NULL, NULL), 0);
        assert_non_null(strstr(result.certificate, wanted_word));
    }
    gridcert_result_release(&result);
    return status;
}

static const gridcert_options defaults;

/* Returns the number of cases that the shards finished. Frees the board. */
static size_t prove_in_shards(gridcert_board *board, int64_t shards, int64_t maximum) {
    folder kept = new_folder();
    size_t finished = 0;
    for (int64_t shard = shards; shard >= 1; shard--) {
        gc_shard work = {.store = kept.store, .number = shard, .shards = shards};
        gridcert_status status = prove(board, &work, defaults, maximum, "proof");
        assert_true(status == GRIDCERT_OK || (work.is_done && work.left > 0));
        finished += work.kept;
    }
    gc_shard merge = {.store = kept.store, .shards = shards};
    assert_int_equal(prove(board, &merge, defaults, maximum, "proof"), GRIDCERT_OK);
    assert_int_equal(merge.kept, 0);
    remove_folder(&kept);
    gridcert_board_free(board);
    return finished;
}

static void shards_agree_with_brute_force(void **state) {
    (void)state;
    gc_random random = {31};
    size_t finished = 0;
    for (int k = 0; k < 30; k++) {
        gridcert_board *board = random_puzzle(&random, 5, 4);
        finished += prove_in_shards(board, 1 + k % 3, brute_force(board).maximum);
    }
    assert_true(finished > 30);
}

/* The maxima are from OEIS A181018 and A181023. */

static void shards_share_several_parts(void **state) {
    (void)state;
    static const char two_squares[] = ".....#.....\n.....#.....\n.....#.....\n.....#.....\n"
                                      ".....#.....\n";
    assert_true(prove_in_shards(shape_of(two_squares, 4), 3, 2 * 18) >= 16);
    assert_true(prove_in_shards(rectangle_of(6, 6, "run:3", GRIDCERT_WRAP_NONE), 16, 20) >= 16);
    /* For more shards an easy board is not split at all. */
    assert_int_equal(prove_in_shards(rectangle_of(6, 6, "run:3", GRIDCERT_WRAP_NONE), 20, 20), 0);
}

static void a_merge_misses_a_missing_shard(void **state) {
    (void)state;
    gridcert_board *board = rectangle_of(7, 7, "run:4", GRIDCERT_WRAP_NONE);
    folder kept = new_folder();
    gc_shard first = {.store = kept.store, .number = 1, .shards = 2};
    assert_int_equal(prove(board, &first, defaults, 36, ""), GRIDCERT_UNDECIDED);
    gc_shard merge = {.store = kept.store, .shards = 2};
    assert_int_equal(prove(board, &merge, defaults, 36, ""), GRIDCERT_UNDECIDED);
    assert_int_equal(merge.reused, first.kept);
    assert_int_equal(merge.left, first.left);
    assert_int_equal(gc_shard_owner(&merge, merge.first_left), 2);
    remove_folder(&kept);
    gridcert_board_free(board);
}

static void an_interrupted_proof_goes_on(void **state) {
    (void)state;
    gridcert_board *board = rectangle_of(7, 7, "run:4", GRIDCERT_WRAP_NONE);
    folder kept = new_folder();
    gridcert_status status = GRIDCERT_UNDECIDED;
    size_t finished = 0, resumed = 0;
    for (long allowed = 1; status == GRIDCERT_UNDECIDED; allowed += 1 + allowed / 4) {
        long polls = allowed;
        gc_shard work = {.store = kept.store, .number = 1, .shards = 1};
        gridcert_options options = {.cancelled = after_some_polls, .context = &polls};
        status = prove(board, &work, options, 36, "split");
        if (work.kept) assert_int_equal(work.reused, finished);
        resumed += work.kept && work.reused;
        finished += work.kept;
    }
    assert_int_equal(finished, 16);
    assert_true(resumed > 0);
    remove_folder(&kept);
    gridcert_board_free(board);
}

static void assert_count_checks(const gc_parts_solver *solver, const gridcert_board *board,
                                const char *count) {
    gridcert_placement *witness = gc_placement_new(board);
    gc_solver_place(solver, solver->root->bounds.is_x, witness);
    gc_bound bound = {0};
    gc_solver_write(solver, &bound);
    gc_buffer text;
    assert_int_equal(gc_write_certificate(
                         board, &(gc_witness){gc_placement_count(witness), .placement = witness},
                         &bound, count, &text, NULL),
                     GRIDCERT_OK);
    assert_int_equal(gridcert_check(NULL, text.data, text.size, NULL, NULL, NULL), GRIDCERT_OK);
    gc_bound_release(&bound);
    gc_buffer_free(&text);
    free(witness);
}

/* Returns the number of splits, or 0 if the limit is too tight even for cases. */
static int64_t count_within(const gridcert_board *board, uint64_t mib, const char *expected) {
    const gc_budget budget = gc_budget_start(&(gridcert_options){.memory_limit = mib});
    gc_parts_solver solver;
    gc_solver_start(&solver, &budget, true, NULL);
    gc_natural count = {0};
    findings start = run_engine(&gc_polish_engine, board, NULL, 0);
    gridcert_status status = gc_solver_lay(&solver, board, NULL, start.witness.placement);
    findings_release(&start);
    if (!status) status = gc_case_improve(&solver, solver.root, GC_NO_BOARD, GC_ANY_EFFORT);
    if (!status && !gc_bounds_suffice(&solver.root->bounds, 0)) status = GRIDCERT_UNDECIDED;
    if (!status) status = gc_case_count(&solver, solver.root, &count);
    assert_true(status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED);
    if (!status) {
        assert_true(count.size == 1 && count.limbs[0] == strtoul(expected, NULL, 10));
        assert_count_checks(&solver, board, expected);
    }
    gc_natural_free(&count);
    gc_solver_close(&solver);
    return status ? 0 : solver.split_count;
}

static void a_count_without_memory_goes_by_cases(void **state) {
    (void)state;
    gridcert_board *board = rectangle_of(10, 10, "run:4", GRIDCERT_WRAP_NONE);
    gridcert_tally *roomy = NULL;
    assert_int_equal(gridcert_count(board, 0, NULL, &roomy, NULL), GRIDCERT_OK);
    uint64_t mib = 4;
    while (mib > 0 && !count_within(board, mib, roomy->boards)) mib--;
    assert_true(mib > 0);
    gridcert_tally_free(roomy);
    gridcert_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_agree_with_brute_force),
        cmocka_unit_test(shards_share_several_parts),
        cmocka_unit_test(a_merge_misses_a_missing_shard),
        cmocka_unit_test(an_interrupted_proof_goes_on),
        cmocka_unit_test(a_count_without_memory_goes_by_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

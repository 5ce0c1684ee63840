/* Whole calls of the sweep: its threads, limits, aims and counts. */
#include "tests/support/systems.h"
#include "verify/engines/sweep/proof.h"
#include "verify/engines/sweep/sweep.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>

typedef struct {
    gridcert_status status;
    bool is_x[MOST_SITES], lacks_memory;
    int64_t lower, upper;
    gc_buffer proof;
} answer;

static answer maximise(const gc_system *system, gridcert_options options, gc_sweep_aim aim) {
    answer found = {0};
    gc_bounds bounds = {found.is_x, 0, 0};
    for (int32_t k = 0; k < system->site_count; k++) bounds.upper += system->sites[k].worth;
    const gc_budget budget = gc_budget_start(&options);
    gc_sweep *sweep = gc_sweep_new(system, &budget);
    found.status = gc_sweep_maximise(sweep, aim, &bounds, NULL);
    found.lacks_memory = gc_sweep_lacks_memory(sweep);
    found.lower = bounds.lower;
    found.upper = bounds.upper;
    gc_sweep_write(sweep, &found.proof);
    gc_sweep_free(sweep);
    assert_int_equal(legal_worth(system, found.is_x), found.lower);
    return found;
}

/* OEIS A181023 has 131 for run 4 on 14x14. */
static void threads_change_nothing(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(14, 14, "run:4", GRIDCERT_WRAP_NONE);
    answer one = maximise(&made->system, (gridcert_options){.threads = 1}, (gc_sweep_aim){0});
    answer three = maximise(&made->system, (gridcert_options){.threads = 3}, (gc_sweep_aim){0});
    assert_true(one.status == GRIDCERT_OK && one.lower == 131 && one.upper == 131);
    assert_string_equal(one.proof.data, three.proof.data);
    assert_memory_equal(one.is_x, three.is_x, sizeof one.is_x);
    gc_buffer_free(&one.proof);
    gc_buffer_free(&three.proof);
    free(made);
}

static bool is_spent(void *context) {
    return atomic_fetch_sub((atomic_long *)context, 1) <= 0;
}

/* OEIS A375601 has 81 blanks for this cylinder, whose proof is not quick to check. */
static void a_quick_proof_is_kept_in_case_time_runs_out(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(19, 19, "dominate:grid", GRIDCERT_WRAP_LENGTH);
    bool is_x[MOST_SITES] = {0};
    gc_bounds bounds = {is_x, 0, 361};
    const gc_budget budget = gc_budget_start(NULL);
    gc_sweep *sweep = gc_sweep_new(&made->system, &budget);
    assert_int_equal(gc_sweep_maximise(sweep, (gc_sweep_aim){.is_checked = true}, &bounds, NULL),
                     GRIDCERT_OK);
    assert_int_equal(bounds.upper, 361 - 81);
    assert_true(gc_sweep_check_seconds(sweep) > gc_grace_seconds(&budget.options));
    assert_true(gc_sweep_fall_back(sweep, &bounds.upper));
    assert_true(gc_sweep_check_seconds(sweep) <= gc_grace_seconds(&budget.options));
    assert_in_range(bounds.upper, 361 - 80, 361 - 77);
    gc_sweep_free(sweep);
    free(made);
}

/* OEIS A181018 has 74 for run 3 on 12x12. */
static void every_stop_leaves_true_bounds(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(12, 12, "run:3", GRIDCERT_WRAP_NONE);
    int stopped = 0;
    for (long step = 1; step < 1 << 14; step *= 3) {
        atomic_long polls = step;
        const answer answers[] = {
            maximise(&made->system, (gridcert_options){.cancelled = is_spent, .context = &polls},
                     (gc_sweep_aim){.is_checked = true}),
            maximise(&made->system, (gridcert_options){0},
                     (gc_sweep_aim){.effort = (uint64_t)step << 12})};
        for (size_t k = 0; k < sizeof answers / sizeof *answers; k++) {
            assert_true(answers[k].lower <= 74 && 74 <= answers[k].upper);
            assert_int_equal(answers[k].status == GRIDCERT_OK,
                             answers[k].lower == answers[k].upper);
            assert_int_equal(answers[k].proof.size > 0, answers[k].upper < 144);
            stopped += answers[k].status == GRIDCERT_UNDECIDED;
            free(answers[k].proof.data);
        }
    }
    assert_true(stopped > 10);
    free(made);
}

static void little_memory_asks_for_cases(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(13, 13, "run:3", GRIDCERT_WRAP_NONE);
    answer found =
        maximise(&made->system, (gridcert_options){.memory_limit = 2}, (gc_sweep_aim){0});
    assert_true(found.status == GRIDCERT_UNDECIDED && found.lacks_memory);
    assert_true(found.lower <= 86 && 86 < found.upper);
    gc_buffer_free(&found.proof);
    free(made);
}

static void enough_ends_the_call(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(20, 20, "run:4", GRIDCERT_WRAP_NONE);
    answer found = maximise(&made->system, (gridcert_options){0}, (gc_sweep_aim){.enough = 290});
    assert_true(found.status == GRIDCERT_OK && found.lower < found.upper && found.upper <= 290);
    gc_buffer_free(&found.proof);
    free(made);
}

static void worth_multiplies_the_maximum(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(11, 11, "run:3", GRIDCERT_WRAP_NONE);
    for (int32_t k = 0; k < made->system.site_count; k++) made->sites[k].worth = 4;
    answer found = maximise(&made->system, (gridcert_options){0}, (gc_sweep_aim){0});
    assert_true(found.status == GRIDCERT_OK && found.lower == 4 * 64);
    gc_buffer_free(&found.proof);
    free(made);
}

/* Each of 100 rows of two cells holds one X, on either. */
static void counts_pass_64_bits(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(2, 100, "turn none\nXX\n", GRIDCERT_WRAP_NONE);
    const gc_budget budget = gc_budget_start(NULL);
    gc_sweep *sweep = gc_sweep_new(&made->system, &budget);
    gc_natural count = {0};
    assert_int_equal(gc_sweep_count(sweep, 100, &count, NULL), GRIDCERT_OK);
    assert_int_equal(mpn_popcount(count.limbs, (mp_size_t)count.size), 1);
    assert_int_equal(mpn_scan1(count.limbs, 0), 100);
    assert_int_equal(gc_sweep_count(sweep, 101, &count, NULL), GRIDCERT_OK);
    assert_int_equal(count.size, 0);
    gc_natural_free(&count);
    gc_sweep_free(sweep);
    free(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(a_quick_proof_is_kept_in_case_time_runs_out),
        cmocka_unit_test(every_stop_leaves_true_bounds),
        cmocka_unit_test(little_memory_asks_for_cases),
        cmocka_unit_test(enough_ends_the_call),
        cmocka_unit_test(worth_multiplies_the_maximum),
        cmocka_unit_test(counts_pass_64_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

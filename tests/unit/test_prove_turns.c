/* Who gets a turn, what a search may start from, and what it may overwrite. */
#include "src/solve/prove.h"
#include "tests/support/boards.h"
#include "tests/support/messages.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A proposer that finds nothing, and notes how it was called. */
static int thorough_calls;
static double latest_deadline;

gridcert_status __wrap_gc_propose_up_to(const gridcert_board *, int64_t, gc_effort,
                                        const gc_budget *, gridcert_placement **, gridcert_error *);

gridcert_status __wrap_gc_propose_up_to(const gridcert_board *board, int64_t enough,
                                        gc_effort effort, const gc_budget *budget,
                                        gridcert_placement **placement, gridcert_error *error) {
    thorough_calls += effort != GC_EFFORT_QUICK;
    (void)enough;
    if (budget->deadline > latest_deadline) latest_deadline = budget->deadline;
    *placement = gc_placement_new(board);
    return *placement ? GRIDCERT_OK : gc_out_of_memory(error);
}

static void an_easy_board_gets_no_thorough_proposer(void **state) {
    (void)state;
    gridcert_board *board = rectangle_of(5, 5, "polyominoes:3", GRIDCERT_WRAP_NONE);
    for (gridcert_method method = GRIDCERT_METHOD_AUTO; method <= GRIDCERT_METHOD_DP; method++) {
        gridcert_result result;
        thorough_calls = 0;
        assert_int_equal(gridcert_prove(board, GRIDCERT_GOAL_VALUE,
                                        &(gridcert_options){.method = method}, &result, NULL),
                         GRIDCERT_OK);
        assert_int_equal(thorough_calls, 0);
        gridcert_result_release(&result);
    }
    gridcert_board_free(board);
}

static void the_proposer_leaves_the_provers_most_of_the_time(void **state) {
    (void)state;
    const double limit = 1e6;
    for (gridcert_method method = GRIDCERT_METHOD_DP; method <= GRIDCERT_METHOD_ILP; method++) {
        const gc_budget budget =
            gc_budget_start(&(gridcert_options){.method = method, .time_limit = limit});
        gridcert_result result;
        latest_deadline = 0;
        assert_int_equal(gc_prove(&GC_RUN_BOARD(4, 4, 4, NULL), GRIDCERT_GOAL_VALUE, &budget, NULL,
                                  &result, NULL),
                         GRIDCERT_OK);
        assert_true(latest_deadline > 0 && latest_deadline < budget.deadline - limit / 2);
        gridcert_result_release(&result);
    }
}

static bool always(void *context) {
    (void)context;
    return true;
}

static gridcert_status start_from(const char *drawing, gridcert_result *result,
                                  gridcert_error *error) {
    gridcert_board *board = puzzle_of("X..#\n....", "straight:3", GRIDCERT_WRAP_NONE);
    gridcert_placement *start;
    assert_int_equal(gridcert_placement_parse(drawing, strlen(drawing), "start", &start, NULL), 0);
    gridcert_settings *settings = gridcert_settings_new();
    gridcert_settings_start_from(settings, start);
    gridcert_status status =
        gridcert_prove_with(board, GRIDCERT_GOAL_CERTIFICATE,
                            &(gridcert_options){.cancelled = always}, settings, result, error);
    gridcert_settings_free(settings);
    gridcert_placement_free(start);
    gridcert_board_free(board);
    return status;
}

static void a_given_board_is_kept_or_refused(void **state) {
    (void)state;
    gridcert_result result;
    gridcert_error error;
    assert_int_equal(start_from("X.X.\nX..X", &result, &error), GRIDCERT_UNDECIDED);
    assert_int_equal(result.lower, 4);
    assert_contains(result.certificate, "witness\nX.X#\nX..X\n");
    gridcert_result_release(&result);

    static const char *const faults[][2] = {{"X..\n...", "is 3x2, not 4x2"},
                                            {"X..X\n....", "X in a hole at (0, 3)"},
                                            {".X..\n....", "lacks a required X at (0, 0)"},
                                            {"X...\n.XXX", "forbidden set at (1, 1)"}};
    for (size_t k = 0; k < sizeof faults / sizeof *faults; k++) {
        assert_int_equal(start_from(faults[k][0], &result, &error), GRIDCERT_BAD_INPUT);
        assert_contains(error.message, faults[k][1]);
        gridcert_result_release(&result);
    }
}

static void a_board_past_the_memory_limit_is_not_held(void **state) {
    (void)state;
    gridcert_board *board = rectangle_of(GRIDCERT_MAX_CELLS, 1, "run:6", GRIDCERT_WRAP_NONE);
    const gridcert_options options = {.method = GRIDCERT_METHOD_DP, .memory_limit = 64};
    gridcert_result result;
    gridcert_claim claim;
    assert_int_equal(gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, NULL), 0);
    assert_null(result.placement);
    assert_in_range(result.certificate_size, 1, 4096);
    assert_int_equal(gridcert_check(NULL, result.certificate, result.certificate_size,
                                    &(gridcert_options){.memory_limit = 1}, &claim, NULL),
                     GRIDCERT_OK);
    assert_int_equal(claim.lower, GRIDCERT_MAX_CELLS - GRIDCERT_MAX_CELLS / 6);
    assert_int_equal(claim.upper, claim.lower);
    gridcert_result_release(&result);
    gridcert_board_free(board);
}

static bool outranks(const char *claim, const gridcert_board *board, int64_t lower, int64_t upper) {
    char path[] = "/tmp/gridcert-test-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    fprintf(file, "gridcert certificate 2 claim %s end", claim);
    assert_int_equal(fclose(file), 0);
    bool is_tighter = false;
    const int64_t gap = upper - lower;
    assert_int_equal(gridcert_find_tighter(path, board, NULL, &lower, &upper, &is_tighter, NULL),
                     0);
    assert_int_equal(upper - lower < gap, is_tighter);
    unlink(path);
    return is_tighter;
}

static void only_a_true_tighter_claim_for_the_same_board_stays(void **state) {
    (void)state;
    static const struct {
        const char *claim;
        bool stays;
    } files[] = {
        {"shape 3 1 rule 1 pattern 2 1 XX = 1 ..# witness X.# proof trivial", true},
        {"shape 3 1 rule 1 pattern 2 1 XX between 0 1 ..# witness none proof trivial", false},
        {"shape 3 1 rule 1 pattern 2 1 XX = 2 ..# witness XX# proof trivial", false},
        {"shape 3 1 rule 1 pattern 2 1 XX = 1 #.. witness #X. proof trivial", false},
        {"shape 3 1 rule 1 pattern 2 1 X+ = 1 ..# witness .X# proof trivial", false},
        {"shape 3 1 rule 1 pattern 2 1 XX wrap length = 1 ..# witness X.# proof trivial", false},
        {"shape 3 1 run 2 = 1 ..# witness X.# proof trivial", false},
        {"maxx 3 1 rule 1 pattern 2 1 XX = 2 witness X.X proof trivial", false},
        {"nonsense", false}};
    gridcert_board *board = puzzle_of("..#", "turn none\nXX\n", GRIDCERT_WRAP_NONE);
    for (size_t k = 0; k < sizeof files / sizeof *files; k++)
        assert_int_equal(outranks(files[k].claim, board, 0, 1), files[k].stays);
    gridcert_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_easy_board_gets_no_thorough_proposer),
        cmocka_unit_test(the_proposer_leaves_the_provers_most_of_the_time),
        cmocka_unit_test(a_given_board_is_kept_or_refused),
        cmocka_unit_test(a_board_past_the_memory_limit_is_not_held),
        cmocka_unit_test(only_a_true_tighter_claim_for_the_same_board_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

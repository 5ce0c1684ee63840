/* What a search may start from, and what it may overwrite. */
#include "models/base/file.h"
#include "src/solve/prove.h"
#include "tests/support/boards.h"
#include "tests/support/messages.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool always(void *context) {
    (void)context;
    return true;
}

static gridcert_status start_from(const char *drawing, gridcert_result *result,
                                  gridcert_error *error) {
    gridcert_board *board = puzzle_of("X..#\n....", "straight:3", GRIDCERT_WRAP_NONE);
    gridcert_placement *start;
    assert_int_equal(
        gridcert_placement_parse(drawing, strlen(drawing), "start", NULL, NULL, &start, NULL), 0);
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

static void bounds_with_no_board_are_the_loosest(void **state) {
    (void)state;
    const int64_t none = GRIDCERT_NO_VALUE;
    const struct {
        const char *rule, *earlier_rule;
        int64_t lower, upper;
        bool stays;
    } cases[] = {{"cover:grid", "cover:grid", 1, none, true},
                 {"cover:grid", "cover:grid", 0, 1, true},
                 {"cover:grid", "cover:grid", 1, 1, false},
                 {"cover:grid", "cover:king", 1, none, false},
                 {"attack:grid", "attack:grid", 1, none, true},
                 {"attack:grid", "attack:grid", none, none, false},
                 {"total:grid", "total:grid", none, 1, true},
                 {"kings", "fewest X\nXX\n\nX.\n.X\n", 0, 1, false},
                 {"fewest X\nXX\n\nX.\n.X\n", "kings", 0, 1, false}};
    char path[] = "/tmp/gridcert-test-XXXXXX";
    close(mkstemp(path));
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gridcert_board *board = puzzle_of(".", cases[k].rule, GRIDCERT_WRAP_NONE);
        gridcert_board *earlier = puzzle_of(".", cases[k].earlier_rule, GRIDCERT_WRAP_NONE);
        gridcert_result kept;
        assert_int_equal(gridcert_prove(earlier, GRIDCERT_GOAL_CERTIFICATE, NULL, &kept, NULL), 0);
        assert_int_equal(gc_file_write(path, kept.certificate, kept.certificate_size, NULL), 0);
        int64_t lower = cases[k].lower, upper = cases[k].upper;
        bool stays;
        assert_int_equal(gridcert_find_tighter(path, board, NULL, &lower, &upper, &stays, NULL), 0);
        assert_int_equal(stays, cases[k].stays);
        assert_int_equal(upper, stays ? kept.upper : cases[k].upper);
        gridcert_result_release(&kept);
        gridcert_board_free(earlier);
        gridcert_board_free(board);
    }
    unlink(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_given_board_is_kept_or_refused),
        cmocka_unit_test(a_board_past_the_memory_limit_is_not_held),
        cmocka_unit_test(only_a_true_tighter_claim_for_the_same_board_stays),
        cmocka_unit_test(bounds_with_no_board_are_the_loosest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

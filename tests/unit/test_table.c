/* Tables of random puzzles, and tables that are stopped at a counted poll. */
#include "src/table/plan.h"
#include "tests/support/boards.h"
#include "tests/support/claims.h"
#include "tests/support/puzzles.h"
#include "tests/support/scratch.h"

#include <gridcert/table.h>

#include <fcntl.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include <cmocka.h>

#include "tests/support/messages.h"

static void expect_same_file(const char *path, const char *other) {
    char *text = read_text(path), *expected = read_text(other);
    assert_string_equal(text, expected);
    free(text);
    free(expected);
}

static gridcert_status write_shard(const gridcert_rule *rule, gridcert_wrap wrap, int shard,
                                   const char *folder) {
    const gridcert_table_spec spec = {{2, 4},       {2, 3},         .rule = rule,
                                      .wrap = wrap, .shard = shard, .shards = shard ? 2 : 0};
    return gridcert_table_write(&spec, folder, &(gridcert_options){.threads = 2}, NULL, NULL);
}

/* Returns the number of sizes that have no legal board. */
static int expect_rows(const gridcert_rule *rule, gridcert_wrap wrap, const char *text) {
    char run[16] = "";
    if (rule->run) snprintf(run, sizeof run, "%d", rule->run);
    int infeasible = 0;
    for (int length = 2; length <= 4; length++)
        for (int height = 2; height <= 3; height++) {
            const gridcert_board board = {
                .length = length, .height = height, .rule = rule, .wrap = wrap};
            int maximum = (int)brute_force(&board).maximum;
            char row[64];
            if (maximum < 0)
                snprintf(row, sizeof row, "\n%d,%d,%s,,infeasible,,,", length, height, run);
            else
                snprintf(row, sizeof row, "\n%d,%d,%s,%d,optimal,", length, height, run, maximum);
            assert_contains(text, row);
            infeasible += maximum < 0;
        }
    return infeasible;
}

static void random_tables_agree_with_brute_force_and_with_their_shards(void **state) {
    (void)state;
    gc_random random = {1};
    int infeasible = 0;
    for (int round = 0; round < 60; round++) {
        gridcert_rule *rule = random_rule(&random);
        const gridcert_wrap wrap = (gridcert_wrap)(round % 4);
        assert_int_equal(write_shard(rule, wrap, 0, "random/whole"), GRIDCERT_OK);
        char *text = read_text("random/whole/table.csv");
        infeasible += expect_rows(rule, wrap, text);
        free(text);
        const char *const shards[] = {"random/1", "random/2"};
        assert_int_equal(write_shard(rule, wrap, 1, shards[0]), GRIDCERT_OK);
        assert_int_equal(write_shard(rule, wrap, 2, shards[1]), GRIDCERT_OK);
        assert_int_equal(gridcert_table_merge(shards, 2, "random/both", 0, false, NULL, NULL, NULL),
                         0);
        expect_same_file("random/both/table.csv", "random/whole/table.csv");
        expect_same_file("random/both/manifest.txt", "random/whole/manifest.txt");
        gridcert_rule_free(rule);
        remove_tree("random");
    }
    assert_true(infeasible > 0);
}

static void copy_cell(const char *row, int column, char *cell, size_t size) {
    for (; column > 0; column--) row += strcspn(row, ",") + 1;
    snprintf(cell, size, "%.*s", (int)strcspn(row, ",\n"), row);
}

/* Returns whether the size has a legal board. */
static bool expect_counted_row(oracle_puzzle known, int length, int height, bool is_triangle,
                               const char *table) {
    known.length = length;
    known.height = height;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < length; column++)
            known.cells[row][column] = is_triangle && column > row ? '#' : '.';
    const oracle_answer answer = oracle_solve(&known);
    char start[32], value[32] = "", status[16] = "", count[32] = "", expected[32] = "";
    snprintf(start, sizeof start, "\n%d,%d,", length, height);
    assert_contains(table, start);
    const char *row = strstr(table, start);
    copy_cell(row, 3, value, sizeof value);
    copy_cell(row, 4, status, sizeof status);
    copy_cell(row, known.wraps_length || known.wraps_height ? 10 : 9, count, sizeof count);
    if (answer.value != ORACLE_NONE) snprintf(expected, sizeof expected, "%" PRId64, answer.value);
    assert_string_equal(value, expected);
    assert_string_equal(status, *expected ? "optimal" : "infeasible");
    snprintf(expected, sizeof expected, "%" PRId64, answer.boards);
    assert_string_equal(count, expected);
    return answer.boards > 0;
}

/* The merge has the checker read every row, and the manifest. */
static void tables_of_the_whole_language_agree_with_the_oracle(void **state) {
    (void)state;
    enum { SIDE = 3 };
    gc_random random = {2};
    int rows[2] = {0};
    for (int round = 0; round < 40; round++) {
        typed_puzzle puzzle;
        draw_puzzle(&random, &puzzle);
        const oracle_puzzle *known = &puzzle.known;
        gridcert_rule *rule = rule_of(puzzle.rule);
        const gridcert_table_spec spec = {{1, SIDE},
                                          {1, SIDE},
                                          .rule = rule,
                                          .has_counts = true,
                                          .is_triangles = puzzle.side > 0,
                                          .wrap = (known->wraps_length ? GRIDCERT_WRAP_LENGTH : 0) |
                                                  (known->wraps_height ? GRIDCERT_WRAP_HEIGHT : 0)};
        const char *const folder = "language";
        assert_int_equal(gridcert_table_write(&spec, folder, NULL, NULL, NULL), GRIDCERT_OK);
        assert_int_equal(gridcert_table_merge(&folder, 1, folder, 0, false, NULL, NULL, NULL), 0);
        char *table = read_text("language/table.csv");
        for (int length = 1; length <= SIDE; length++)
            for (int height = 1; height <= SIDE; height++)
                if (!spec.is_triangles || length == height)
                    rows[expect_counted_row(*known, length, height, spec.is_triangles, table)]++;
        free(table);
        gridcert_rule_free(rule);
        remove_tree(folder);
    }
    assert_true(rows[false] > 10 && rows[true] > 100);
}

/* Each list of bounds goes from worse to better, under one goal. */
static void an_entry_gains_only_from_a_better_finding(void **state) {
    (void)state;
    enum { FINDINGS = 6 };
    const int64_t none = GRIDCERT_NO_VALUE, huge = INT64_MAX;
    const gridcert_range lists[][FINDINGS] = {
        {{none, huge}, {none, 9}, {none, -3}, {-huge, huge}, {-9, -3}, {-4, -4}},
        {{-huge, none}, {-3, none}, {9, none}, {-huge, huge}, {9, 12}, {10, 10}},
        {{none, 9}, {none, 8}, {none, 1}, {none, 0}, {none, -huge}, {none, none}},
        {{-huge, none}, {0, none}, {1, none}, {9, none}, {huge, none}, {none, none}}};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++)
        for (int old = 0; old < FINDINGS; old++)
            for (int next = 0; next < FINDINGS; next++) {
                const gridcert_range a = lists[list][old], b = lists[list][next];
                const gc_entry entry = {.known = {a.first, a.last, .basis = GC_BASIS_PROOF}};
                const gc_finding found = {b.first, b.last, .basis = GC_BASIS_PROOF};
                assert_int_equal(gc_entry_gains_from(&entry, &found), next > old);
            }
}

static const gridcert_table_spec small = {{3, 4}, {3, 4}, .formats = GRIDCERT_TABLE_JSON};

static gridcert_status make_small(const char *folder, fuse *polls,
                                  gridcert_table_summary *summary) {
    const gridcert_options options = {.method = GRIDCERT_METHOD_SAT,
                                      .threads = 1,
                                      .cancelled = polls ? fuse_has_burnt : NULL,
                                      .context = polls};
    return gridcert_table_write(&small, folder, &options, summary, NULL);
}

static gridcert_status make_doomed(void *folder, fuse *polls) {
    return make_small(folder, polls, NULL);
}

static void a_killed_table_keeps_its_finished_boards(void **state) {
    (void)state;
    assert_int_equal(make_small("clean", NULL, NULL), GRIDCERT_OK);
    size_t most_reused = 0;
    for (int poll = 0; is_killed_at(poll, make_doomed, (char[]){"killed"}); poll += 1 + poll / 8) {
        gridcert_table_summary summary;
        assert_int_equal(make_small("killed", NULL, &summary), GRIDCERT_OK);
        assert_true(summary.reused >= most_reused);
        most_reused = summary.reused;
        expect_same_file("killed/table.csv", "clean/table.csv");
        expect_same_file("killed/table.json", "clean/table.json");
        expect_same_file("killed/certificates/4x4-run3.cert", "clean/certificates/4x4-run3.cert");
        remove_tree("killed");
    }
    assert_true(most_reused >= 2);
}

static void a_second_run_waits_and_touches_nothing(void **state) {
    (void)state;
    write_scratch_file("held/.lock", "");
    int lock = open("held/.lock", O_RDWR | O_CLOEXEC);
    assert_int_equal(flock(lock, LOCK_EX), 0);
    fuse polls = {.polls_left = 2};
    assert_int_equal(make_small("held", &polls, NULL), GRIDCERT_UNDECIDED);
    assert_int_not_equal(access("held/manifest.txt", F_OK), 0);
    close(lock);
    assert_int_equal(make_small("held", NULL, NULL), GRIDCERT_OK);
}

/* The first poll outlasts any grace after a time limit. Counts the polls. */
static bool outstays_the_limit(void *context) {
    int *polls = context;
    if (++*polls == 1) nanosleep(&(struct timespec){.tv_nsec = 500 * 1000 * 1000}, NULL);
    return false;
}

static void resuming_obeys_the_time_limit_and_loses_nothing(void **state) {
    (void)state;
    assert_int_equal(make_small("early", NULL, NULL), GRIDCERT_OK);
    assert_int_equal(make_small("late", NULL, NULL), GRIDCERT_OK);
    int polls = 0;
    const gridcert_options options = {GRIDCERT_METHOD_SAT, 1e-9, .threads = 1,
                                      .cancelled = outstays_the_limit, .context = &polls};
    gridcert_table_summary summary;
    gridcert_error error;
    assert_int_equal(gridcert_table_write(&small, "late", &options, &summary, &error),
                     GRIDCERT_UNDECIDED);
    assert_contains(error.message, "time limit");
    assert_false(summary.written);
    assert_in_range(polls, 1, 3);
    expect_same_file("late/table.csv", "early/table.csv");
}

static void boards_that_there_is_no_time_for_need_no_file(void **state) {
    (void)state;
    int polls = 0;
    const gridcert_table_spec spec = {{2000, 2019}, {2000, 2019}, .rule = gc_run_rule(6)};
    const gridcert_options options = {
        .time_limit = 1e-9, .threads = 1, .cancelled = outstays_the_limit, .context = &polls};
    gridcert_table_summary summary;
    assert_int_equal(gridcert_table_write(&spec, "bare", &options, &summary, NULL),
                     GRIDCERT_UNDECIDED);
    assert_int_equal(summary.undecided, 400);
    char *table = read_text("bare/table.csv");
    assert_contains(table, ",trivial,certificates/2000x2000-run6.cert\n");
    assert_contains(table, "\n2019,2019,6,,bounds,0,4076361,trivial,\n");
    free(table);
    char *first = read_text("bare/certificates/2000x2000-run6.cert");
    assert_true(strlen(first) < 10000);
    free(first);

    const char *const folders[] = {"bare"};
    assert_int_equal(gridcert_table_merge(folders, 1, "copy", 0, false, NULL, NULL, NULL),
                     GRIDCERT_UNDECIDED);
    expect_same_file("copy/table.csv", "bare/table.csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_tables_agree_with_brute_force_and_with_their_shards),
        cmocka_unit_test(tables_of_the_whole_language_agree_with_the_oracle),
        cmocka_unit_test(an_entry_gains_only_from_a_better_finding),
        cmocka_unit_test(a_killed_table_keeps_its_finished_boards),
        cmocka_unit_test(a_second_run_waits_and_touches_nothing),
        cmocka_unit_test(resuming_obeys_the_time_limit_and_loses_nothing),
        cmocka_unit_test(boards_that_there_is_no_time_for_need_no_file)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

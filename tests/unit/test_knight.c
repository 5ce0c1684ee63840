#include "models/base/random.h"
#include "src/contest/knight/bfs.h"
#include "src/contest/knight/matrix.h"
#include "src/contest/knight/solve.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static bool fault_planted;

typedef gridcert_status method(const gridcert_knight *knight, const gc_budget *budget,
                               gridcert_knight_counts *counts, gridcert_error *error);
method __real_gc_knight_bfs, __wrap_gc_knight_bfs;

/* The planted fault is the commonest: each jump counted twice when M = N, so no degree is odd. */
gridcert_status __wrap_gc_knight_bfs(const gridcert_knight *knight, const gc_budget *budget,
                                     gridcert_knight_counts *counts, gridcert_error *error) {
    gridcert_status status = __real_gc_knight_bfs(knight, budget, counts, error);
    if (fault_planted && knight->m == knight->n)
        *counts = (gridcert_knight_counts){.even = counts->even + counts->odd};
    return status;
}

/* Straight from the statement: every pair of squares is put to the rule. */
static gridcert_knight_counts by_definition(const gridcert_knight *k) {
    int64_t squares = k->rows * k->columns, tail = 1, count[2] = {0};
    int64_t *queue = calloc((size_t)squares, sizeof *queue);
    bool *seen = calloc((size_t)squares, sizeof *seen);
    seen[0] = true;
    for (int64_t head = 0; head < tail; head++) {
        int degree = 0;
        for (int64_t v = 0; v < squares; v++) {
            int64_t down = llabs(v / k->columns - queue[head] / k->columns);
            int64_t right = llabs(v % k->columns - queue[head] % k->columns);
            if (!(down == k->m && right == k->n) && !(down == k->n && right == k->m)) continue;
            if (gc_knight_is_water(k, v / k->columns, v % k->columns)) continue;
            degree++;
            if (!seen[v]) queue[tail++] = v;
            seen[v] = true;
        }
        count[degree % 2]++;
    }
    free(queue);
    free(seen);
    return (gridcert_knight_counts){count[0], count[1]};
}

static gridcert_knight *random_case(gc_random *random, uint64_t most_rows, uint64_t most_columns) {
    int64_t rows = 1 + (int64_t)gc_random_below(random, most_rows);
    int64_t columns = 1 + (int64_t)gc_random_below(random, most_columns);
    uint64_t longest = 2 + gc_random_below(random, gc_random_below(random, 2) ? 4 : most_columns);
    int64_t m = (int64_t)gc_random_below(random, longest);
    int64_t n = (int64_t)gc_random_below(random, longest);
    gridcert_knight *knight;
    assert_int_equal(gridcert_knight_new(rows, columns, m, m + n ? n : 1, &knight, NULL), 0);
    uint64_t percent = 15 * gc_random_below(random, 4);
    for (int64_t k = 1; k < rows * columns; k++)
        if (gc_random_below(random, 100) < percent)
            assert_int_equal(gridcert_knight_add_water(knight, k / columns, k % columns, NULL), 0);
    return knight;
}

static void both_methods_follow_the_definition(void **state) {
    (void)state;
    gc_random random = {1};
    gc_budget budget = gc_budget_start(NULL);
    for (int trial = 0; trial < 1500; trial++) {
        gridcert_knight *knight =
            trial % 4 ? random_case(&random, 14, 14) : random_case(&random, 3, 140);
        gridcert_knight_counts expected = by_definition(knight), search, matrix;
        assert_int_equal(gc_knight_bfs(knight, &budget, &search, NULL), GRIDCERT_OK);
        assert_int_equal(gc_knight_matrix(knight, &budget, &matrix, NULL), GRIDCERT_OK);
        assert_memory_equal(&search, &expected, sizeof expected);
        assert_memory_equal(&matrix, &expected, sizeof expected);
        gridcert_knight_free(knight);
    }
}

static void the_map_agrees_with_the_counts_on_large_boards(void **state) {
    (void)state;
    gc_random random = {2};
    for (int trial = 0; trial < 80; trial++) {
        gridcert_knight *knight = random_case(&random, 400, 400);
        gridcert_knight_counts counts;
        assert_int_equal(gridcert_knight_solve(knight, NULL, &counts, NULL), GRIDCERT_OK);
        uint8_t *map;
        assert_int_equal(gc_knight_map(knight, &map, NULL), GRIDCERT_OK);
        int64_t totals[GC_KNIGHT_ODD + 1] = {0};
        for (size_t k = 0; k < gc_knight_squares(knight); k++) totals[map[k]]++;
        assert_int_equal(totals[GC_KNIGHT_EVEN], counts.even);
        assert_int_equal(totals[GC_KNIGHT_ODD], counts.odd);
        free(map);
        gridcert_knight_free(knight);
    }
}

static gridcert_status count_case(void *context, int64_t number, const gridcert_knight *knight,
                                  gridcert_knight_counts counts, gridcert_error *error) {
    (void)knight, (void)counts, (void)error;
    *(int64_t *)context = number;
    return GRIDCERT_OK;
}

static void the_cross_check_fires_on_a_planted_fault(void **state) {
    (void)state;
    const char input[] = "3\n3 3 2 1 0\n2 3 1 1 1 0 2\n3 3 2 1 0\n";
    char printed[64] = "";
    gridcert_knight_options options = {.disagreement = fmemopen(printed, sizeof printed, "w")};
    gc_reader reader;
    gridcert_error error;
    int64_t answered = 0;
    fault_planted = true;
    gc_reader_from_memory(&reader, input, strlen(input), "input");
    assert_int_equal(gc_knight_solve_all(&reader, &options, count_case, &answered, &error),
                     GRIDCERT_FAILED);
    assert_int_equal(answered, 1);
    assert_string_equal(error.message, "input: case 2: the methods disagree: the search gives 2 0 "
                                       "and the matrix 0 2");
    fclose(options.disagreement);
    assert_string_equal(printed, "1\n2 3 1 1\n1\n0 2\n");

    options = (gridcert_knight_options){.skip_cross_check = true};
    gc_reader_from_memory(&reader, input, strlen(input), "input");
    assert_int_equal(gc_knight_solve_all(&reader, &options, count_case, &answered, &error), 0);
    assert_int_equal(answered, 3);
    fault_planted = false;
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void both_methods_keep_the_limits(void **state) {
    (void)state;
    gridcert_knight *knight;
    assert_int_equal(gridcert_knight_new(2000, 2000, 1, 2, &knight, NULL), GRIDCERT_OK);
    const gridcert_options limits[] = {{.cancelled = always}, {.memory_limit = 1}};
    for (int i = 0; i < 2; i++) {
        gc_budget budget = gc_budget_start(&limits[i]);
        gridcert_knight_counts counts;
        assert_int_equal(gc_knight_bfs(knight, &budget, &counts, NULL), GRIDCERT_UNDECIDED);
        assert_int_equal(gc_knight_matrix(knight, &budget, &counts, NULL), GRIDCERT_UNDECIDED);
    }
    gridcert_knight_free(knight);
}

static void impossible_cases_are_refused(void **state) {
    (void)state;
    gridcert_knight *knight;
    const int64_t bad[][4] = {
        {0, 1, 1, 2}, {1, 0, 1, 2}, {INT64_MAX, INT64_MAX, 1, 2}, {2, 2, 0, 0}, {2, 2, -1, 2}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(
            gridcert_knight_new(bad[i][0], bad[i][1], bad[i][2], bad[i][3], &knight, NULL),
            GRIDCERT_BAD_INPUT);
    assert_int_equal(gridcert_knight_new(2, 3, 1, 2, &knight, NULL), GRIDCERT_OK);
    const int64_t water[][2] = {{0, 0}, {2, 0}, {0, 3}, {-1, 1}, {1, -1}};
    for (size_t i = 0; i < sizeof water / sizeof *water; i++)
        assert_int_equal(gridcert_knight_add_water(knight, water[i][0], water[i][1], NULL),
                         GRIDCERT_BAD_INPUT);
    gridcert_knight_free(knight);
}

static bool count_poll(void *polls) {
    ++*(int64_t *)polls;
    return false;
}

/* The start has no jump, so all the time goes on laying out the rows. */
static void a_tall_board_is_polled_while_it_is_laid_out(void **state) {
    (void)state;
    gridcert_knight *knight;
    assert_int_equal(gridcert_knight_new(1 << 22, 1, 1, 2, &knight, NULL), GRIDCERT_OK);
    int64_t polls = 0;
    gridcert_knight_options options = {.limits = {.cancelled = count_poll, .context = &polls}};
    gridcert_knight_counts counts;
    assert_int_equal(gridcert_knight_solve(knight, &options, &counts, NULL), GRIDCERT_OK);
    assert_true(polls >= 15);
    gridcert_knight_free(knight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tall_board_is_polled_while_it_is_laid_out),
        cmocka_unit_test(both_methods_follow_the_definition),
        cmocka_unit_test(the_map_agrees_with_the_counts_on_large_boards),
        cmocka_unit_test(the_cross_check_fires_on_a_planted_fault),
        cmocka_unit_test(both_methods_keep_the_limits),
        cmocka_unit_test(impossible_cases_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/boards.h"
#include "tests/support/engines.h"
#include "tests/support/published.h"
#include "verify/engines/repair/effort.h"
#include "verify/engines/run3/refill.h"

#include <gridcert/gridcert.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static gridcert_placement *proposal(const gridcert_board *board, gc_thoroughness effort,
                                    gridcert_options options) {
    const bool has_run_3 = board->rule->run == 3 && !board->wrap;
    const gc_engine *thorough = has_run_3 ? &gc_exchange_engine : &gc_polish_engine;
    findings found =
        run_engine(effort == GC_QUICK ? &gc_propose_engine : thorough, board, &options, 0);
    assert_int_equal(found.status, GRIDCERT_OK);
    gridcert_placement *placement = found.witness.placement;
    if (!placement)
        placement = gc_stretch_placement(&found.witness.stretch, board->length, board->height);
    free(found.witness.stretch.stored);
    assert_true(is_legal_placement(board, placement));
    return placement;
}

static int64_t proposed_count(const gridcert_board *board, gc_thoroughness effort,
                              gridcert_options options) {
    gridcert_placement *placement = proposal(board, effort, options);
    int64_t count = gc_placement_count(placement);
    free(placement);
    return count;
}

static const gridcert_options defaults = {0};

typedef struct {
    int polls, allowed;
} poll_count;

static bool count_poll(void *context) {
    poll_count *count = context;
    return ++count->polls > count->allowed;
}

static void reaches_every_published_value(void **state) {
    (void)state;
    for (int run = 3; run <= 4; run++)
        for (int l = 1; l <= PUBLISHED_MAX_SIDE; l++)
            for (int h = 1; h <= l; h++)
                if (published_value(l, h, run))
                    assert_int_equal(
                        proposed_count(&GC_RUN_BOARD(l, h, run, NULL), GC_THOROUGH, defaults),
                        published_value(l, h, run));
}

static void meets_the_theorem_on_a_sample(void **state) {
    (void)state;
    const int sizes[][2] = {{17, 17}, {12, 41}, {43, 47}, {70, 70}, {7, 300}, {9, 30}, {21, 300}};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++) {
        gridcert_board board = GC_RUN_BOARD(sizes[k][0], sizes[k][1], 3, NULL);
        const int64_t value = run3_value(board.length, board.height);
        assert_int_equal(proposed_count(&board, GC_THOROUGH, (gridcert_options){.seed = k}), value);
    }
}

static void matches_brute_force_on_small_shapes(void **state) {
    (void)state;
    gc_random random = {3};
    for (int trial = 0; trial < 200; trial++) {
        gridcert_board *board = random_shape(&random, 5, 4, 2 + trial % 4);
        int64_t maximum = brute_force(board).maximum;
        assert_int_equal(proposed_count(board, GC_THOROUGH, defaults), maximum);
        assert_true(proposed_count(board, GC_QUICK, defaults) <= maximum);
        gridcert_board_free(board);
    }
}

static void improves_large_shapes(void **state) {
    (void)state;
    gc_random random = {4};
    for (int run = 2; run <= 4; run++) {
        gridcert_board *board = random_shape(&random, run < 4 ? 26 : 12, run < 4 ? 26 : 12, run);
        assert_true(proposed_count(board, GC_THOROUGH, defaults) >
                    proposed_count(board, GC_QUICK, defaults));
        gridcert_board_free(board);
    }
}

/* With the cells outside a region fixed as a shape, brute force knows what a repair must reach. */
static void a_strip_repair_is_exact(void **state) {
    (void)state;
    gc_random random = {5};
    gc_budget budget = gc_budget_start(NULL);
    gc_strip *strip = gc_strip_new(3, 5);
    for (int trial = 0; trial < 100; trial++) {
        gridcert_board *board = random_shape(&random, 12, 12, 3);
        gc_canvas canvas = {board, {.stored = proposal(board, GC_QUICK, defaults)}};
        gridcert_window region = {trial % 4, trial % 3, trial % 2 ? 3 : 5, trial % 2 ? 5 : 3};
        gridcert_placement *rest = gc_placement_copy(canvas.filling.stored);
        for (int64_t k = 0; k < board->length * board->height; k++) {
            int64_t r = k / board->length - region.row, c = k % board->length - region.column;
            if (r >= 0 && c >= 0 && r < region.rows && c < region.columns)
                rest->cells[k] = board->cells[k];
            else if (rest->cells[k] == GC_FREE)
                rest->cells[k] = GC_HOLE;
        }
        gc_strip_repair(strip, &canvas, region, &budget, &random);
        gridcert_placement *repaired = canvas.filling.stored;
        assert_true(is_legal_placement(board, repaired));
        gridcert_board fixed = GC_RUN_BOARD(board->length, board->height, 3, rest->cells);
        assert_int_equal(gc_placement_count(repaired), brute_force(&fixed).maximum);
        free(repaired);
        free(rest);
        gridcert_board_free(board);
    }
    gc_strip_free(strip);
}

static void is_legal_for_any_puzzle_and_optimal_on_small_ones(void **state) {
    (void)state;
    gc_random random = {6};
    for (int trial = 0; trial < 300; trial++) {
        gridcert_board *board = random_puzzle(&random, 5, 4);
        assert_int_equal(proposed_count(board, GC_THOROUGH, defaults), brute_force(board).maximum);
        gridcert_board_free(board);
    }
    for (int trial = 0; trial < 60; trial++) {
        gridcert_board *board = random_puzzle(&random, 150, 60);
        poll_count count = {.allowed = trial};
        proposed_count(
            board, GC_QUICK,
            (gridcert_options){.memory_limit = 1, .cancelled = count_poll, .context = &count});
        /* So little memory makes small tiles. */
        proposed_count(board, GC_QUICK, (gridcert_options){.memory_limit = 1});
        gridcert_board_free(board);
    }
}

static void the_seed_alone_picks_the_board(void **state) {
    (void)state;
    gridcert_board board = GC_RUN_BOARD(20, 20, 3, NULL);
    gridcert_placement *first = proposal(&board, GC_THOROUGH, defaults);
    gridcert_placement *again = proposal(&board, GC_THOROUGH, defaults);
    gridcert_placement *other = proposal(&board, GC_THOROUGH, (gridcert_options){.seed = 1});
    assert_memory_equal(first->cells, again->cells, 400);
    assert_memory_not_equal(first->cells, other->cells, 400);
    free(first);
    free(again);
    free(other);
}

static void limits_leave_a_legal_board(void **state) {
    (void)state;
    for (int run = 3; run <= 4; run++) {
        gridcert_board board = GC_RUN_BOARD(11, 60, run, NULL);
        gridcert_options no_time = {.time_limit = 1e-9};
        assert_true(proposed_count(&board, GC_THOROUGH, no_time) >= 330);
    }
    gridcert_options no_memory = {.memory_limit = 1};
    assert_int_equal(proposed_count(&GC_RUN_BOARD(12, 11, 3, NULL), GC_THOROUGH, no_memory), 68);
}

/* Each search must ask often, and ask only a few times more once it is told to stop. */
static void a_search_stops_at_any_poll_with_a_legal_board(void **state) {
    (void)state;
    gc_random random = {7};
    gridcert_board *boards[] = {rectangle_of(300, 280, "run:64", GRIDCERT_WRAP_NONE),
                                rectangle_of(100, 99, "dominate:grid", GRIDCERT_WRAP_BOTH),
                                rectangle_of(100, 99, "run:3", GRIDCERT_WRAP_NONE),
                                random_shape(&random, 200, 200, 3),
                                random_shape(&random, 200, 200, 5)};
    for (size_t k = 0; k < sizeof boards / sizeof(gridcert_board *); k++) {
        for (int allowed = 0; allowed < 8; allowed += 1 + allowed) {
            poll_count count = {.allowed = allowed};
            proposed_count(boards[k], GC_THOROUGH,
                           (gridcert_options){.cancelled = count_poll, .context = &count});
            assert_in_range(count.polls, allowed + 1, allowed + 8);
        }
        gridcert_board_free(boards[k]);
    }
}

static void improving_goes_on_from_a_given_board(void **state) {
    (void)state;
    gc_random random = {8};
    for (int trial = 0; trial < 10; trial++) {
        gridcert_board *board = random_puzzle(&random, 30, 20);
        findings found = run_engine(&gc_wander_engine, board, NULL, gc_effort_work(GC_QUICK) + 1);
        assert_true(is_legal_placement(board, found.witness.placement));
        assert_int_equal(gc_placement_count(found.witness.placement), found.witness.count);
        findings_release(&found);
        gridcert_board_free(board);
    }
    findings found = run_engine(&gc_wander_engine, &GC_RUN_BOARD(8, 8, 3, NULL), NULL, 1 << 26);
    assert_int_equal(found.witness.count, published_value(8, 8, 3));
    findings_release(&found);
}

static void polish(gc_repair *repair, const gc_starts *starts) {
    gc_effort_try_starts(repair, starts, GC_THOROUGH);
}

static void a_known_bound_ends_the_search(void **state) {
    (void)state;
    poll_count count = {.allowed = INT32_MAX};
    const gc_budget budget =
        gc_budget_start(&(gridcert_options){.cancelled = count_poll, .context = &count});
    gridcert_placement *placement;
    assert_int_equal(gc_search_from_crystals(&GC_RUN_BOARD(20, 20, 4, NULL), 268, GC_THOROUGH,
                                             polish, &budget, &placement, NULL),
                     GRIDCERT_OK);
    assert_int_equal(gc_placement_count(placement), 268);
    assert_true(count.polls < 10);
    free(placement);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reaches_every_published_value),
        cmocka_unit_test(meets_the_theorem_on_a_sample),
        cmocka_unit_test(matches_brute_force_on_small_shapes),
        cmocka_unit_test(improves_large_shapes),
        cmocka_unit_test(a_strip_repair_is_exact),
        cmocka_unit_test(is_legal_for_any_puzzle_and_optimal_on_small_ones),
        cmocka_unit_test(the_seed_alone_picks_the_board),
        cmocka_unit_test(limits_leave_a_legal_board),
        cmocka_unit_test(a_search_stops_at_any_poll_with_a_legal_board),
        cmocka_unit_test(improving_goes_on_from_a_given_board),
        cmocka_unit_test(a_known_bound_ends_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

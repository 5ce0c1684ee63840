/* Crystals, boards that stretch, and the search for both. */
#include "tests/support/boards.h"
#include "verify/check/check.h"
#include "verify/engines/propose/stretched.h"

#include "models/encode/certificate.h"

#include <gridcert/gridcert.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { WORK = 1 << 22, GIANT = 100000 };

static gc_crystals crystals_of(const gridcert_rule *rule, uint64_t work) {
    const gc_budget budget = gc_budget_start(NULL);
    gc_crystals crystals;
    assert_int_equal(gc_find_crystals(rule, work, &budget, &crystals, NULL), GRIDCERT_OK);
    assert_true(crystals.count > 0);
    return crystals;
}

static void assert_density(const gridcert_rule *rule, int xs, int cells) {
    const gc_crystals crystals = crystals_of(rule, WORK);
    for (const gc_crystal *item = crystals.items; item < crystals.items + crystals.count; item++)
        assert_int_equal(gc_crystal_xs(item) * cells, xs * gc_crystal_size(item));
}

static void finds_the_known_densities(void **state) {
    (void)state;
    const struct {
        const char *rule;
        int xs, cells;
    } known[] = {{"run:2", 1, 4},      {"run:3", 1, 2},         {"run:4", 2, 3},
                 {"knights", 1, 2},    {"block:2x2", 3, 4},     {"straight:3", 2, 3},
                 {"total:grid", 3, 4}, {"dominate:grid", 4, 5}, {"X", 0, 1}};
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        gridcert_rule *rule = rule_of(known[k].rule);
        assert_density(rule, known[k].xs, known[k].cells);
        gridcert_rule_free(rule);
    }
}

/* Blanks at column + 2 row = 0 meet all four directions, if the period is prime to 6. */
static void long_runs_get_at_least_one_blank_in_a_period_prime_to_6(void **state) {
    (void)state;
    for (int run = 5; run <= GRIDCERT_MAX_RUN; run++) {
        int period = run;
        while (period % 2 == 0 || period % 3 == 0) period--;
        const gc_crystal best = crystals_of(gc_run_rule(run), WORK).items[0];
        assert_true(gc_crystal_xs(&best) * period >= (period - 1) * gc_crystal_size(&best));
    }
}

/* On a torus that it tiles, a crystal meets every copy of every pattern. */
static void assert_legal_everywhere(const gc_crystal *crystal, const gridcert_rule *rule) {
    const gridcert_board torus = {crystal->columns, gc_crystal_row_period(crystal), rule,
                                  .wrap = GRIDCERT_WRAP_BOTH};
    gridcert_placement *laid = gc_placement_new(&torus);
    gc_crystal_lay(crystal, &torus, laid);
    assert_true(is_legal_placement(&torus, laid));
    free(laid);
}

static void assert_counted_right(gc_crystal crystal, const gridcert_board *board) {
    uint64_t phases[GC_MAX_CRYSTAL_CELLS];
    int64_t counts[GC_MAX_CRYSTAL_CELLS];
    gc_crystal_phases(&crystal, phases);
    gc_crystal_counts(&crystal, board, counts);
    for (int phase = 0; phase < gc_crystal_size(&crystal); phase++) {
        crystal.xs = phases[phase];
        assert_legal_everywhere(&crystal, board->rule);
        int64_t count = 0;
        for (int64_t row = 0; row < board->height; row++)
            for (int64_t column = 0; column < board->length; column++)
                count += gc_board_cell(board, row, column) != GC_HOLE &&
                         gc_crystal_at(&crystal, row, column);
        assert_int_equal(counts[phase], count);
    }
}

static void every_phase_is_legal_and_counted_right(void **state) {
    (void)state;
    gc_random random = {1};
    for (int trial = 0; trial < 100; trial++) {
        gridcert_board *board = random_puzzle(&random, 20, 20);
        const gc_crystals crystals = crystals_of(board->rule, WORK / 32);
        for (int k = 0; k < crystals.count; k += 3) assert_counted_right(crystals.items[k], board);
        gridcert_board_free(board);
    }
}

/* The checker must count a stretch as the library does. */
static void assert_certified(const gridcert_board *board, const gc_stretch *stretch) {
    const gc_witness witness = {gc_stretch_count(stretch, board->length, board->height),
                                .stretch = *stretch};
    gc_bound bound = {.upper = gc_area(board)};
    gc_buffer_puts(&bound.proof, "proof trivial\n");
    gc_buffer text;
    assert_int_equal(gc_write_certificate(board, &witness, &bound, NULL, &text, NULL), GRIDCERT_OK);
    check_report report;
    if (check_certificate(&(check_request){.text = text.data, .size = text.size}, &report) !=
        CHECK_VERIFIED)
        fail_msg("%s", report.text);
    check_report_release(&report);
    gc_bound_release(&bound);
    gc_buffer_free(&text);
}

static void assert_stretches(const gridcert_board *stored, const gc_stretch *stretch) {
    for (int64_t i = -1; i <= 2; i++)
        for (int64_t j = -1; j <= 2; j++) {
            gridcert_board board = *stored;
            board.length += i * stretch->columns.period;
            board.height += j * stretch->rows.period;
            if (!board.length || !board.height) continue;
            assert_true(gc_stretch_reaches(stretch, board.length, board.height));
            gridcert_placement *whole = gc_stretch_placement(stretch, board.length, board.height);
            assert_true(is_legal_placement(&board, whole));
            assert_int_equal(gc_placement_count(whole),
                             gc_stretch_count(stretch, board.length, board.height));
            assert_certified(&board, stretch);
            free(whole);
        }
}

static void random_stretches_are_legal_at_every_size(void **state) {
    (void)state;
    gc_random random = {2};
    const gc_budget budget = gc_budget_start(NULL);
    for (int trial = 0; trial < 200; trial++) {
        gridcert_board *puzzle = random_puzzle(&random, 9, 9);
        gc_stretch stretch = {.columns.period = (int64_t)gc_random_below(&random, 5),
                              .rows.period = (int64_t)gc_random_below(&random, 4)};
        const gc_crystals crystals = crystals_of(puzzle->rule, WORK / 64);
        const gc_gains wanted = {.stored = puzzle->length * puzzle->height / 2};
        bool found = false;
        if (!puzzle->cells && !gc_propose_stretch(puzzle, &crystals, wanted, GC_QUICK, &budget,
                                                  &stretch, &found, NULL)) {
            const gc_gains gains = gc_stretch_gains(&stretch);
            assert_int_equal(found, gc_gains_reach(gains, wanted));
            assert_stretches(puzzle, &stretch);
            assert_true(gc_stretch_find_seams(&stretch, puzzle->rule, gains));
            assert_stretches(puzzle, &stretch);
            assert_false(gc_stretch_find_seams(&stretch, puzzle->rule, (gc_gains){.rows = 99}));
        }
        free(stretch.stored);
        gridcert_board_free(puzzle);
    }
}

static void a_seam_needs_room(void **state) {
    (void)state;
    const gc_budget budget = gc_budget_start(NULL);
    const gc_crystals crystals = crystals_of(gc_run_rule(4), WORK);
    gc_stretch stretch = {.columns.period = 12};
    bool found = false;
    assert_int_equal(gc_propose_stretch(&GC_RUN_BOARD(14, 12, 4, NULL), &crystals, (gc_gains){0},
                                        GC_QUICK, &budget, &stretch, &found, NULL),
                     GRIDCERT_BAD_INPUT);
}

static int64_t giant_count(int64_t length, int64_t height, const char *rule, gridcert_wrap wrap,
                           gridcert_options options) {
    const gc_budget budget = gc_budget_start(&options);
    gridcert_board *board = rectangle_of(length, height, rule, wrap);
    gc_stretch stretch;
    assert_int_equal(gc_propose_giant(board, &budget, &stretch, NULL), GRIDCERT_OK);
    assert_certified(board, &stretch);
    const int64_t count = gc_stretch_count(&stretch, length, height);
    free(stretch.stored);
    gridcert_board_free(board);
    return count;
}

static void giant_boards_get_their_known_values(void **state) {
    (void)state;
    const gridcert_options defaults = {0};
    const gridcert_wrap plane = GRIDCERT_WRAP_NONE;
    const int64_t side = GIANT, most = GRIDCERT_MAX_SIDE;
    assert_int_equal(giant_count(most, most, "run:4", plane, defaults), 3074457342754947073);
    assert_int_equal(giant_count(side, side, "run:5", plane, defaults), side * side / 5 * 4);
    assert_int_equal(giant_count(1, most, "run:6", plane, defaults), most - most / 6);
    /* No crystal gains 41 every 10 columns. */
    assert_true(giant_count(side, 6, "run:4", plane, defaults) >= side / 10 * 41);
    /* The domination number of a large grid, as in OEIS A104519, needs repaired borders. */
    assert_int_equal(giant_count(side, side, "dominate:grid", plane, defaults),
                     side * side - ((side + 2) * (side + 2) / 5 - 4));
    assert_int_equal(giant_count(side, side, "run:3", GRIDCERT_WRAP_BOTH, defaults),
                     side * side / 2);
}

static bool is_always_cancelled(void *context) {
    (void)context;
    return true;
}

static void a_cancelled_giant_is_still_legal(void **state) {
    (void)state;
    const gridcert_options cancelled = {.cancelled = is_always_cancelled};
    const int64_t side = GIANT + 1;
    assert_true(giant_count(side, side, "dominate:grid", GRIDCERT_WRAP_LENGTH, cancelled) >
                side * side / 4 * 3);
    assert_true(giant_count(side, side, "run:64", GRIDCERT_WRAP_BOTH, cancelled) >
                side * side / 4 * 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_known_densities),
        cmocka_unit_test(long_runs_get_at_least_one_blank_in_a_period_prime_to_6),
        cmocka_unit_test(every_phase_is_legal_and_counted_right),
        cmocka_unit_test(random_stretches_are_legal_at_every_size),
        cmocka_unit_test(a_seam_needs_room),
        cmocka_unit_test(giant_boards_get_their_known_values),
        cmocka_unit_test(a_cancelled_giant_is_still_legal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

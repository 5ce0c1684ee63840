/* Boards that are proposed with their seams folded, on rectangles and on triangles. */
#include "models/puzzle/normal.h"
#include "tests/support/boards.h"
#include "verify/engines/propose/folded.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>

/* Takes the placement and the seams of `stretch`. False if no board is found. */
static bool propose(const gridcert_rule *rule, gc_stretch *stretch) {
    const gc_budget budget = gc_budget_start(NULL);
    gc_crystals crystals;
    bool is_legal = false;
    assert_int_equal(gc_find_crystals(rule, 1 << 20, &budget, &crystals, NULL), GRIDCERT_OK);
    const gc_folded_search search = {rule, &crystals, INT64_MAX, .work = 1 << 20};
    assert_int_equal(gc_propose_folded(search, &budget, stretch, &is_legal, NULL), GRIDCERT_OK);
    return is_legal;
}

static void assert_stretches(const gc_stretch *stretch, const gridcert_board *board) {
    gridcert_placement *whole = gc_stretch_placement(stretch, board->length, board->height);
    assert_true(is_legal_placement(board, whole));
    assert_int_equal(gc_placement_count(whole),
                     gc_stretch_count(stretch, board->length, board->height));
    free(whole);
}

static void rectangles_of_random_rules_stretch(void **state) {
    (void)state;
    gc_random random = {3};
    int found = 0;
    for (int round = 0; round < 20; round++) {
        gridcert_rule *rule = random_rule(&random);
        const int64_t across = 1 + (int64_t)gc_random_below(&random, 3),
                      down = (int64_t)gc_random_below(&random, 3);
        gc_stretch stretch = {
            gc_placement_blank(4 + across + rule->columns, 3 + down + rule->rows, false),
            {2, across},
            .rows = {1, down}};
        const bool is_legal = propose(rule, &stretch);
        found += is_legal;
        for (int64_t steps = -1; is_legal && steps < 4; steps++)
            assert_stretches(&stretch, &(gridcert_board){stretch.stored->length + steps * across,
                                                         stretch.stored->height + steps * down,
                                                         .rule = rule});
        free(stretch.stored);
        gridcert_rule_free(rule);
    }
    assert_true(found >= 15);
}

/* Each empty cell needs two Xs in sight, which a third of the cells can give. */
static void a_general_rule_has_crystals(void **state) {
    (void)state;
    gridcert_rule *rule = rule_of("each X sees 2.. empty by grid\n");
    gc_stretch stretch = {gc_placement_blank(15, 15, false), {5, 3}, .rows = {5, 3}};
    assert_true(propose(rule, &stretch));
    assert_int_equal(gc_stretch_gains(&stretch).crossing, 6);
    assert_stretches(&stretch, &(gridcert_board){24, 18, .rule = rule});
    free(stretch.stored);
    gridcert_rule_free(rule);
}

static void triangles_stretch(void **state) {
    (void)state;
    gridcert_rule *rule = rule_of("grid hex\neach X sees 1.. empty by grid\n");
    const gc_seam seam = {2, 7};
    const int64_t side = gc_least_triangle(rule, seam);
    gc_stretch stretch = {gc_placement_blank(side, side, false), seam, .is_triangle = true};
    assert_true(propose(rule, &stretch));
    for (int64_t steps = 0; steps < 5; steps++) {
        gridcert_board *board = NULL;
        assert_int_equal(
            gridcert_board_hexagonal(GRIDCERT_TRIANGLE, side + 7 * steps, rule, &board, NULL),
            GRIDCERT_OK);
        assert_stretches(&stretch, board);
        gridcert_board_free(board);
    }
    free(stretch.stored);
    gridcert_rule_free(rule);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_of_random_rules_stretch),
        cmocka_unit_test(a_general_rule_has_crystals),
        cmocka_unit_test(triangles_stretch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

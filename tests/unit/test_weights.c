/* The weights that linear programs find: of windows, the rings that they leave, and bands. */
#include "src/theorem/ring.h"
#include "tests/support/boards.h"
#include "verify/engines/strip/bands.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <string.h>

static gc_weighted_window window_of(const char *name, bool is_hex, int64_t xs, int64_t cells) {
    gridcert_rule *rule = rule_of(name);
    const gc_budget budget = gc_budget_start(NULL);
    gc_weighted_window window;
    assert_int_equal(
        gc_find_window((gc_window_search){rule, is_hex, true, xs, cells}, &budget, &window, NULL),
        GRIDCERT_OK);
    gridcert_rule_free(rule);
    return window;
}

static void run_3_gets_the_diamond(void **state) {
    (void)state;
    gc_ring ring = {window_of("run:3", false, 1, 2), .depth = 10};
    assert_int_equal(ring.window.side, 6);
    assert_int_equal(ring.window.total, 40);
    assert_int_equal(ring.window.most, 20);
    static const int64_t side[] = {40, 40, 40, 40, 40, 38, 32, 20, 8, 2};
    for (int lane = 0; lane < ring.depth; lane++)
        assert_int_equal(gc_side_weight(&ring, lane), side[lane]);
    /* Half of a rank's weight, since the wide boards are half full. */
    gc_set_toll(&ring, 24, 8, (32 * 32 - 24 * 24) / 2);
    assert_int_equal(ring.toll, 150);
}

static void domination_gets_one_neighbourhood(void **state) {
    (void)state;
    const gc_weighted_window square = window_of("dominate:grid", false, 4, 5);
    const gc_weighted_window hex = window_of("turn none\n**.\n*X*\n.**\n", true, 6, 7);
    assert_int_equal(square.side, 3);
    assert_int_equal(hex.side, 3);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            assert_int_equal(square.weights[row][column], row == 1 || column == 1);
            assert_int_equal(hex.weights[row][column], row - column < 2 && column - row < 2);
        }
    assert_int_equal(square.most, 4);
    assert_int_equal(hex.most, 6);
}

static gridcert_status weigh(int gain, gc_buffer *text) {
    const gc_band_search search = {
        {gc_run_rule(2), .width = 8}, .lanes = 5, .period = 2, .gain = gain};
    const gc_budget budget = gc_budget_start(NULL);
    return gc_weigh_bands(search, 100000, &budget, text, NULL);
}

/* Eight rows of kings gain four every two columns. */
static void bands_gain_no_less_than_their_boards(void **state) {
    (void)state;
    gc_buffer text = {0};
    assert_int_equal(weigh(3, &text), GRIDCERT_UNDECIDED);
    assert_int_equal(text.size, 0);
    assert_int_equal(weigh(4, &text), GRIDCERT_OK);
    assert_non_null(strstr(text.data, "bands height 8 scale "));
    assert_non_null(strstr(text.data, "\nband 3 7 "));
    gc_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_3_gets_the_diamond),
        cmocka_unit_test(domination_gets_one_neighbourhood),
        cmocka_unit_test(bands_gain_no_less_than_their_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

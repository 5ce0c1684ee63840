/* What the stored theorems of cover:grid serve, against published values and the boards themselves.
 */
#include "tests/support/boards.h"

#include <gridcert/prove.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct step {
    int down, right;
} step;

/* A square has the first five in sight, and a hexagon all. */
static const step steps[] = {{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}};
enum { SQUARE_STEPS = 5, FRAME = 40 };

static int64_t optimum(const char *name, int64_t length, int64_t height) {
    gridcert_rule *rule = rule_of(name);
    const gridcert_theorem *theorem = gridcert_theorem_stored(rule);
    assert_non_null(theorem);
    assert_true(gridcert_rule_equal(gridcert_theorem_describe(theorem).rule, rule));
    int64_t value = 0;
    assert_int_equal(gridcert_theorem_maximum(theorem, length, height, &value, NULL), GRIDCERT_OK);
    gridcert_rule_free(rule);
    return value;
}

static void assert_covered_by(int64_t length, int64_t height, int64_t xs) {
    assert_int_equal(optimum("cover:grid", length, height), xs);
    assert_int_equal(optimum("cover:grid", height, length), xs);
    assert_int_equal(optimum("dominate:grid", length, height), length * height - xs);
}

static gridcert_board *triangle_of(int64_t side) {
    gridcert_rule *rule = rule_of("cover:grid");
    gridcert_board *board;
    assert_int_equal(gridcert_board_hexagonal(GRIDCERT_TRIANGLE, side, rule, &board, NULL),
                     GRIDCERT_OK);
    gridcert_rule_free(rule);
    return board;
}

static gridcert_result look_up(const gridcert_board *board) {
    gridcert_result result;
    assert_int_equal(gridcert_prove(board, GRIDCERT_GOAL_VALUE, NULL, &result, NULL), GRIDCERT_OK);
    assert_int_equal(result.method, GRIDCERT_METHOD_THEOREM);
    return result;
}

static int64_t triangle_value(int64_t side) {
    gridcert_board *board = triangle_of(side);
    gridcert_result result = look_up(board);
    gridcert_result_release(&result);
    gridcert_board_free(board);
    return result.lower;
}

/* The squares are OEIS A104519, and the others from A350823. */
static void rectangles_have_the_published_values(void **state) {
    (void)state;
    static const int squares[] = {1,   2,   3,   4,   7,   10,  12,  16,  20,  24,
                                  29,  35,  40,  47,  53,  60,  68,  76,  84,  92,
                                  101, 111, 121, 131, 141, 152, 164, 176, 188, 200};
    static const int others[][3] = {{7, 1, 3}, {11, 1, 4}, {3, 2, 2}, {4, 2, 3},  {5, 2, 3},
                                    {4, 3, 4}, {5, 3, 4},  {7, 3, 6}, {9, 3, 7},  {6, 4, 7},
                                    {8, 4, 8}, {9, 4, 10}, {7, 5, 9}, {8, 5, 11}, {9, 8, 18}};
    for (int side = 1; side <= COUNT(squares); side++)
        assert_covered_by(side, side, squares[side - 1]);
    for (int k = 0; k < COUNT(others); k++)
        assert_covered_by(others[k][0], others[k][1], others[k][2]);
}

/* Goncalves, Pinlou, Rao and Thomasse, 2011. */
static void wide_rectangles_follow_the_published_formula(void **state) {
    (void)state;
    for (int64_t height = 16; height <= 60; height++)
        for (int64_t k = 0; k < 20; k++) {
            const int64_t length = k < 10 ? height + k : INT32_MAX - k + 10;
            assert_covered_by(length, height, (length + 2) * (height + 2) / 5 - 4);
        }
    const int64_t side = INT32_MAX;
    assert_covered_by(side, side, (side + 2) * (side + 2) / 5 - 4);
}

/* OEIS A251419, which has Wagon's formula as a conjecture. */
static void triangles_have_the_published_values(void **state) {
    (void)state;
    static const int terms[] = {1,  1,  2,  3,  3,  5,  6,  7,  9,   10,  13,  15,  17,
                                19, 21, 24, 27, 30, 33, 36, 40, 43,  47,  51,  55,  59,
                                63, 68, 72, 77, 82, 87, 92, 97, 103, 108, 114, 120, 126};
    for (int side = 1; side <= COUNT(terms); side++)
        assert_int_equal(triangle_value(side), terms[side - 1]);
    for (int64_t k = 0; k < 300; k++) {
        const int64_t side = k < 150 ? 14 + k : INT32_MAX - k + 150;
        assert_int_equal(triangle_value(side), (side * side + 7 * side - 23) / 14);
    }
}

/* A cell at the edge of the window may be covered from beyond it, unless the board ends there. */
static bool may_be_covered(const gridcert_board *board, gridcert_window window,
                           const gridcert_placement *part, int64_t row, int64_t column) {
    for (int k = 0; k < (board->hexagonal ? COUNT(steps) : SQUARE_STEPS); k++) {
        const int64_t r = row + steps[k].down, c = column + steps[k].right;
        const bool is_seen = r >= 0 && c >= 0 && r < window.rows && c < window.columns;
        if (is_seen ? gridcert_placement_row(part, r)[c] == 'X'
                    : gc_board_cell(board, window.row + r, window.column + c) != '#')
            return true;
    }
    return false;
}

/* Returns its Xs. */
static int64_t assert_window_covered(const gridcert_board *board, const gridcert_result *result,
                                     gridcert_window window) {
    gridcert_placement *part;
    assert_int_equal(gridcert_window_copy(board, result, window, &part, NULL), GRIDCERT_OK);
    for (int64_t row = 0; row < window.rows; row++)
        for (int64_t column = 0; column < window.columns; column++) {
            const bool is_hole = board->hexagonal && window.column + column > window.row + row;
            assert_int_equal(gridcert_placement_row(part, row)[column] == '#', is_hole);
            assert_true(is_hole || may_be_covered(board, window, part, row, column));
        }
    const int64_t count = gridcert_placement_count(part);
    gridcert_placement_free(part);
    return count;
}

/* Frees the board. */
static void assert_covered_and_counted(gridcert_board *board) {
    gridcert_result result = look_up(board);
    const gridcert_window whole = {0, 0, board->height, board->length};
    assert_int_equal(assert_window_covered(board, &result, whole), result.lower);
    gridcert_result_release(&result);
    gridcert_board_free(board);
}

static void boards_are_covered_and_counted(void **state) {
    (void)state;
    for (int64_t side = 1; side <= 130; side++) assert_covered_and_counted(triangle_of(side));
    for (int64_t height = 1; height <= 40; height++)
        for (int64_t length = 1; length <= 160; length += length < 40 ? 1 : 7)
            assert_covered_and_counted(
                rectangle_of(length, height, "cover:grid", GRIDCERT_WRAP_NONE));
}

static void giant_triangles_are_covered_at_corners_and_sides(void **state) {
    (void)state;
    for (int64_t side = INT32_MAX; side > INT32_MAX - 7; side--) {
        gridcert_board *board = triangle_of(side);
        gridcert_result result = look_up(board);
        const int64_t places[] = {0, side / 3, side / 2, side - FRAME};
        for (int row = 0; row < COUNT(places); row++)
            for (int column = 0; column <= row; column++)
                assert_window_covered(board, &result,
                                      (gridcert_window){places[row], places[column], FRAME, FRAME});
        gridcert_result_release(&result);
        gridcert_board_free(board);
    }
}

static void each_is_for_its_own_boards(void **state) {
    (void)state;
    gridcert_board *triangle = triangle_of(5);
    gridcert_rule *square = rule_of("cover:grid"), *patterns = rule_of("dominate:grid");
    assert_null(gridcert_theorem_stored(triangle->rule));
    assert_null(gridcert_theorem_for(NULL, square, true));

    const gridcert_theorem *theorem = gridcert_theorem_for(NULL, triangle->rule, true);
    const gridcert_theorem_facts facts = gridcert_theorem_describe(theorem);
    assert_true(facts.has_triangles && facts.is_complete);
    int64_t value = 0;
    assert_int_equal(gridcert_theorem_maximum(theorem, 5, 6, &value, NULL), GRIDCERT_UNDECIDED);
    assert_null(gridcert_theorem_for(theorem, square, true));
    assert_null(gridcert_theorem_for(theorem, triangle->rule, false));
    assert_ptr_equal(gridcert_theorem_for(gridcert_theorem_stored(square), patterns, false),
                     gridcert_theorem_stored(patterns));
    gridcert_rule_free(square);
    gridcert_rule_free(patterns);
    gridcert_board_free(triangle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_have_the_published_values),
        cmocka_unit_test(wide_rectangles_follow_the_published_formula),
        cmocka_unit_test(triangles_have_the_published_values),
        cmocka_unit_test(boards_are_covered_and_counted),
        cmocka_unit_test(giant_triangles_are_covered_at_corners_and_sides),
        cmocka_unit_test(each_is_for_its_own_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "models/base/random.h"

#include <gridcert/grid.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void expect_cell(const gridcert_grid *grid, int64_t index, int64_t row, int64_t column) {
    gridcert_position position = {-1, -1};
    int64_t found = -1;
    assert_int_equal(gridcert_grid_position(grid, index, &position, NULL), GRIDCERT_OK);
    assert_int_equal(position.row, row);
    assert_int_equal(position.column, column);
    assert_int_equal(gridcert_grid_index(grid, position, &found, NULL), GRIDCERT_OK);
    assert_int_equal(found, index);
}

static void expect_no_cell(const gridcert_grid *grid, int64_t row, int64_t column) {
    int64_t index;
    assert_int_equal(gridcert_grid_index(grid, (gridcert_position){row, column}, &index, NULL),
                     GRIDCERT_BAD_INPUT);
}

static void flat_grids_use_63_bits(void **state) {
    (void)state;
    expect_no_cell(&(gridcert_grid){0}, 0, 0);
    const gridcert_grid *grid = &(gridcert_grid){.width = 5};
    expect_cell(grid, 7, 1, 2);
    expect_cell(grid, INT64_MAX, INT64_MAX / 5, 2);
    expect_no_cell(grid, INT64_MAX / 5, 3);
    expect_no_cell(grid, 0, 5);
    expect_no_cell(grid, 0, -1);
    expect_no_cell(grid, -1, 0);
    assert_int_equal(gridcert_grid_position(grid, -1, &(gridcert_position){0}, NULL),
                     GRIDCERT_BAD_INPUT);
}

static void jagged_grids_number_each_cell_in_turn(void **state) {
    (void)state;
    gc_random random = {1};
    for (int trial = 0; trial < 200; trial++) {
        int64_t widths[9], index = 0, rows = trial % 10;
        for (int row = 0; row < rows; row++) widths[row] = (int64_t)gc_random_below(&random, 4);
        const gridcert_grid *grid = &(gridcert_grid){.widths = widths, .rows = (size_t)rows};
        for (int64_t row = 0; row < rows; row++) {
            for (int64_t column = 0; column < widths[row]; column++)
                expect_cell(grid, index++, row, column);
            expect_no_cell(grid, row, widths[row]);
        }
        expect_no_cell(grid, rows, 0);
        assert_int_equal(gridcert_grid_position(grid, index, &(gridcert_position){0}, NULL),
                         GRIDCERT_BAD_INPUT);
    }
}

static void impossible_rows_are_refused(void **state) {
    (void)state;
    expect_no_cell(&(gridcert_grid){.widths = (int64_t[]){3, -1}, .rows = 2}, 0, 0);
    expect_no_cell(&(gridcert_grid){.widths = (int64_t[]){INT64_MAX, 1}, .rows = 2}, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_grids_use_63_bits),
        cmocka_unit_test(jagged_grids_number_each_cell_in_turn),
        cmocka_unit_test(impossible_rows_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

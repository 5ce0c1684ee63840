#include "models/base/parallel.h"
#include "tests/support/boards.h"
#include "tests/support/engines.h"

#include <gridcert/gridcert.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { SIDE = 70 };

static void propose(void *context, size_t index, unsigned worker) {
    (void)worker;
    gridcert_board board =
        GC_RUN_BOARD((int64_t)index / SIDE + 1, (int64_t)index % SIDE + 1, 3, NULL);
    findings found = run_engine(&gc_exchange_engine, &board, NULL, 0);
    if (!found.status && is_legal_placement(&board, found.witness.placement))
        ((int64_t *)context)[index] = found.witness.count;
    findings_release(&found);
}

static void the_proposer_is_optimal_on_every_board_to_70x70(void **state) {
    (void)state;
    static int64_t counts[SIDE * SIDE];
    gc_parallel_for(4, SIDE * SIDE, propose, counts);
    for (int k = 0; k < SIDE * SIDE; k++) {
        const int64_t value = run3_value(k / SIDE + 1, k % SIDE + 1);
        if (counts[k] != value) fail_msg("%dx%d is not optimal", k / SIDE + 1, k % SIDE + 1);
    }
}

typedef bool has_cell(int row, int column);

static bool in_ell(int row, int column) {
    return row >= 34 || column < 6;
}

static bool in_frame(int row, int column) {
    return row < 4 || column < 4 || row >= 26 || column >= 26;
}

static bool off_corner(int row, int column) {
    return row || column;
}

static int64_t proposed_on(int side, has_cell *has) {
    char *cells = malloc((size_t)side * (size_t)side);
    assert_non_null(cells);
    for (int k = 0; k < side * side; k++) cells[k] = has(k / side, k % side) ? GC_FREE : GC_HOLE;
    const gridcert_board board = GC_RUN_BOARD(side, side, 3, cells);
    findings found = run_engine(&gc_exchange_engine, &board, NULL, 0);
    assert_true(!found.status && is_legal_placement(&board, found.witness.placement));
    const int64_t count = found.witness.count;
    findings_release(&found);
    free(cells);
    return count;
}

/* `prove` confirms these maxima. */
static void the_proposer_is_optimal_on_large_shapes(void **state) {
    (void)state;
    assert_int_equal(proposed_on(40, in_ell), 229);
    assert_int_equal(proposed_on(30, in_frame), 220);
    assert_int_equal(proposed_on(100, off_corner), 5002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_proposer_is_optimal_on_large_shapes),
        cmocka_unit_test(the_proposer_is_optimal_on_every_board_to_70x70),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

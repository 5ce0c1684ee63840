#include "models/support/parallel.h"
#include "tests/support/boards.h"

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
    gridcert_placement *placement;
    if (gridcert_propose(&board, NULL, &placement, NULL) != GRIDCERT_OK) return;
    if (is_legal_placement(&board, placement))
        ((int64_t *)context)[index] = gridcert_placement_count(placement);
    gridcert_placement_free(placement);
}

static void the_proposer_is_optimal_on_every_board_to_70x70(void **state) {
    (void)state;
    static int64_t counts[SIDE * SIDE];
    gc_parallel_for(4, SIDE * SIDE, propose, counts);
    for (int k = 0; k < SIDE * SIDE; k++) {
        int64_t value = 0;
        assert_int_equal(gridcert_theorem_value(k / SIDE + 1, k % SIDE + 1, &value, NULL), 0);
        if (counts[k] != value) fail_msg("%dx%d is not optimal", k / SIDE + 1, k % SIDE + 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_proposer_is_optimal_on_every_board_to_70x70),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

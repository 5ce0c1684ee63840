/* Which theorem speaks for a board. */
#include "models/base/error.h"
#include "models/puzzle/board.h"
#include "src/solve/known.h"

#include <gridcert/theorem.h>
#include <gridcert/view.h>

gridcert_status gridcert_board_use_theorem(gridcert_board *board, const gridcert_theorem *theorem,
                                           gridcert_error *error) {
    if (theorem && !gridcert_rule_equal(board->rule, gridcert_theorem_rule(theorem)))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem is about another rule");
    board->theorem = theorem;
    return GRIDCERT_OK;
}

const gridcert_theorem *gridcert_board_theorem(const gridcert_board *board) {
    return board->theorem ? board->theorem : gridcert_theorem_stored(board->rule);
}

bool gridcert_is_lookup(const gridcert_board *board, gridcert_method method) {
    return (method == GRIDCERT_METHOD_AUTO || method == GRIDCERT_METHOD_THEOREM) &&
           gc_theorem_covers(board);
}

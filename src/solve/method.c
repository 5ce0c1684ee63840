/* Which method suits a board. It depends on the board alone, so that results repeat. */
#include "src/solve/known.h"

/* Up to these sizes a proof from nothing is quick to make and to check. */
enum { QUICK_CLASSIC_SIDE = 16, QUICK_STRIP_WIDTH = 11, QUICK_STRIP_LENGTH = 100, QUICK_SIDE = 12 };

static bool is_quick(const gridcert_board *board) {
    int64_t shorter = board->length < board->height ? board->length : board->height;
    int64_t longer = board->length + board->height - shorter;
    if (!gc_is_classic(board)) return longer <= QUICK_SIDE;
    return longer <= QUICK_CLASSIC_SIDE ||
           (shorter <= QUICK_STRIP_WIDTH && longer <= QUICK_STRIP_LENGTH);
}

gridcert_method gridcert_choose_method(const gridcert_board *board, gridcert_goal goal) {
    if (!gc_theorem_covers(board)) return GRIDCERT_METHOD_DP;
    bool prefers_own_proof = goal != GRIDCERT_GOAL_VALUE && !board->theorem && is_quick(board);
    return prefers_own_proof ? GRIDCERT_METHOD_DP : GRIDCERT_METHOD_THEOREM;
}

const char *gridcert_method_name(gridcert_method method) {
    static const char *const names[] = {"auto", "dp", "sat", "ilp", "theorem", "all"};
    return (size_t)method < sizeof names / sizeof *names ? names[method] : "unknown";
}

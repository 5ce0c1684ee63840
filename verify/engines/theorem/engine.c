/* What a theorem tells of its own boards, and of the shapes and cylinders that fit in a rectangle.
 */
#include "verify/engines/engine.h"

#include "verify/engines/theorem/theorem.h"

#include <stdlib.h>
#include <string.h>

static bool is_covered(const gc_task *task) {
    return !task->request->avoids_theorem && gc_theorem_covers(task->request->theorem, task->board);
}

/* A value alone takes constant time, and no allocation. */
static gridcert_status look_up(gc_task *task, gridcert_error *error) {
    const gridcert_theorem *theorem = task->request->theorem;
    const gridcert_board *board = task->board;
    const bool certifies = task->request->goal == GRIDCERT_GOAL_CERTIFICATE;
    if (certifies) gc_cite_theorem(theorem, board, &task->bound);
    task->witness.count = task->bound.upper =
        gc_theorem_value(theorem, board->length, board->height);
    const bool is_wanted = task->bound.citing == GC_CITES_BOUND;
    if (!is_wanted && !gc_tuning(&task->budget->options, GC_DRAW)) return GRIDCERT_OK;
    return gc_theorem_board(theorem, board->length, board->height, &task->witness.stretch, error);
}

static bool has_cell(const gridcert_board *board, char kind) {
    return board->cells && memchr(board->cells, kind, (size_t)(board->length * board->height));
}

/* Whether each legal placement is legal on the plain rectangle too. A `+` on a hole cancels a copy,
 * and a `*` that wraps can spare a set which the edge would have left full. */
static bool fits_its_rectangle(const gridcert_board *board) {
    if (board->rule->has_plus && has_cell(board, GC_HOLE)) return false;
    return !board->rule->has_star || board->wrap == GRIDCERT_WRAP_NONE;
}

/* Counts the Xs that `whole`, flipped by `turn`, puts on the shape's cells. Sets them in `cells` if
 * that is given. */
static int64_t lay(const gridcert_board *shape, const gridcert_placement *whole, unsigned turn,
                   char *cells) {
    int64_t count = 0;
    for (int64_t row = 0, cell = 0; row < shape->height; row++) {
        const int64_t from = turn & GC_FLIP_ROWS ? shape->height - 1 - row : row;
        const char *source = whole->cells + from * shape->length;
        for (int64_t column = 0; column < shape->length; column++, cell++) {
            const char given = source[turn & GC_FLIP_COLUMNS ? shape->length - 1 - column : column];
            const bool has_x = given == GC_X && shape->cells[cell] != GC_HOLE;
            count += has_x;
            if (cells && has_x) cells[cell] = GC_X;
        }
    }
    return count;
}

static gridcert_status lay_best_flip(const gridcert_board *shape, const gridcert_placement *whole,
                                     const gc_budget *budget, gc_witness *witness,
                                     gridcert_error *error) {
    unsigned best_turn = 0;
    for (unsigned turn = 0; turn < GC_TURNS; turn++) {
        if (turn & GC_TRANSPOSE || !gc_rule_keeps(shape->rule, turn)) continue;
        GC_TRY(gc_budget_poll(budget, error));
        const int64_t count = lay(shape, whole, turn, NULL);
        if (count > witness->count) best_turn = turn;
        if (count > witness->count) witness->count = count;
    }
    witness->placement = gc_placement_new(shape);
    if (!witness->placement) return gc_out_of_memory(error);
    lay(shape, whole, best_turn, witness->placement->cells);
    return GRIDCERT_OK;
}

static bool is_enclosed(const gc_task *task) {
    const gridcert_board *board = task->board;
    if (task->request->avoids_theorem && gc_theorem_outweighs(task->request->theorem, board))
        return false;
    return !gc_is_plain(board) && !gc_is_shared_out(task) &&
           gc_theorem_bounds(task->request->theorem, board) &&
           gc_theorem_value(task->request->theorem, board->length, board->height) >= 0;
}

/* Without a `*`, each set of a shape is a set of the rectangle, so taking Xs away is legal. */
static gridcert_status enclose(gc_task *task, gridcert_error *error) {
    const gridcert_theorem *theorem = task->request->theorem;
    const gridcert_board *board = task->board;
    if (fits_its_rectangle(board)) gc_cite_theorem(theorem, board, &task->bound);
    if (!task->is_held || board->wrap || board->rule->has_star || has_cell(board, GC_X))
        return GRIDCERT_OK;
    gc_stretch stretch;
    GC_TRY(gc_theorem_board(theorem, board->length, board->height, &stretch, error));
    gridcert_placement *whole = gc_stretch_placement(&stretch, board->length, board->height);
    free(stretch.stored);
    if (!whole) return gc_out_of_memory(error);
    gc_witness found = {0};
    const gridcert_status status = lay_best_flip(board, whole, task->budget, &found, error);
    free(whole);
    if (!status) gc_task_take_placement(task, found.placement);
    return status;
}

const gc_engine gc_theorem_engine = {"theorem",
                                     "look the board up in a theorem",
                                     GRIDCERT_METHOD_THEOREM,
                                     .takes_general = true,
                                     .is_verified = true,
                                     .applies = is_covered,
                                     .run = look_up};

const gc_engine gc_enclose_engine = {"enclose", "look up the rectangle around the board",
                                     GRIDCERT_METHOD_THEOREM, .applies = is_enclosed,
                                     .run = enclose};

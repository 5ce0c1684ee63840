/* The only boards that a large rectangle gets under a general rule, unless it is a strip or can be
 * laid. */
#include "models/puzzle/normal.h"
#include "verify/engines/engine.h"

static bool applies(const gc_task *task) {
    return task->board->rule->is_general && !task->has_stretch && gc_is_large(task) &&
           gc_may_stretch(task->board);
}

static gridcert_status run(gc_task *task, gridcert_error *error) {
    bool is_full = false;
    GC_TRY(gc_is_uniform_legal(task->board, true, NULL, &is_full, error));
    if (!is_full && (task->is_held || gc_blank_count(task->board) == GC_NO_BOARD))
        return GRIDCERT_OK;
    const gc_stretch uniform = gc_uniform_board(task->board, is_full);
    if (!uniform.stored) return gc_out_of_memory(error);
    gc_task_take_stretch(task, uniform);
    return GRIDCERT_OK;
}

const gc_engine gc_uniform_engine = {"uniform",
                                     "try the full and the blank board, on a large rectangle",
                                     GRIDCERT_METHOD_HEURISTIC,
                                     .takes_general = true,
                                     .applies = applies,
                                     .run = run};

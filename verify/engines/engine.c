#include "verify/engines/engine.h"

#include "models/puzzle/normal.h"

enum {
    STRIP_WIDTH = 12,
    STRIP_EXTENT = 128,
    /* The DP crosses so thin a board in linear time, and finding its period may take longer. */
    THIN_WIDTH = 8,
    LARGE_THIN_CELLS = 1 << 14,
    LARGE_CELLS = 1 << 12, /* Past this, slabs do better than a search can. */
    HUGE_CELLS = 1 << 18   /* Past this, even a whole witness takes long to check. */
};

bool gc_is_long_strip(const gridcert_board *board) {
    return gc_is_plain(board) && gc_shorter_side(board) <= STRIP_WIDTH &&
           gc_longer_side(board) >= STRIP_EXTENT;
}

bool gc_is_large(const gc_task *task) {
    const gridcert_board *board = task->board;
    if (board->cells) return false;
    if (!task->is_held) return true;
    if (task->request->given.shard) return false;
    if (!gc_is_plain(board) || !(task->request->methods & GC_METHOD(THEOREM)))
        return gc_area(board) > HUGE_CELLS;
    if (gc_shorter_side(board) <= THIN_WIDTH) return gc_area(board) > LARGE_THIN_CELLS;
    return gc_is_long_strip(board) || gc_area(board) > LARGE_CELLS;
}

void gc_task_take_placement(gc_task *task, gridcert_placement *placement) {
    gc_witness_release(&task->witness);
    task->witness =
        (gc_witness){gc_placement_worth(task->board, placement), .placement = placement};
}

void gc_task_take_stretch(gc_task *task, gc_stretch stretch) {
    gc_witness_release(&task->witness);
    task->witness.count = gc_stretch_count(&stretch, task->board->length, task->board->height);
    task->witness.stretch = stretch;
}

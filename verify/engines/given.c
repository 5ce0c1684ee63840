#include "verify/engines/given.h"

#include "models/puzzle/normal.h"
#include "models/puzzle/sight.h"
#include "models/puzzle/variables.h"

#include <inttypes.h>

static gridcert_status refuse_at(gridcert_position at, const char *fault, gridcert_error *error) {
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the board to start from %s at (%" PRId64 ", %" PRId64
                   "), as (row, column) from 0",
                   fault, at.row, at.column);
}

static gridcert_status refuse(const gridcert_board *board, int64_t cell, const char *fault,
                              gridcert_error *error) {
    return refuse_at((gridcert_position){cell / board->length, cell % board->length}, fault, error);
}

static gridcert_status check_pieces(const gridcert_board *board, const gridcert_placement *drawing,
                                    gridcert_error *error) {
    GC_TRY(gc_placement_check_fit(drawing, board, error));
    gc_set drawn;
    const gridcert_status status = gc_find_ones(board, drawing, NULL, &drawn, error);
    return status == GRIDCERT_WRONG
               ? refuse(board, drawn.cells[0], "has a tile of the wrong shape", error)
               : status;
}

gridcert_status gc_check_start(const gridcert_board *board, const gridcert_placement *drawing,
                               const gc_budget *budget, gridcert_error *error) {
    if (board->rule->depth) GC_TRY(check_pieces(board, drawing, error));
    if (drawing->length != board->length || drawing->height != board->height)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the board to start from is %" PRId64 "x%" PRId64 ", not %" PRId64
                       "x%" PRId64,
                       drawing->length, drawing->height, board->length, board->height);
    for (int64_t k = 0; k < gc_area(board); k++) {
        const char drawn = drawing->cells[k], cell = board->cells ? board->cells[k] : GC_FREE;
        if (cell == GC_FREE && drawn == GC_HOLE)
            return refuse(board, k, "has '#', for no cell, on a cell", error);
        if (cell != GC_FREE && (cell == GC_X) != (drawn == GC_X))
            return refuse(board, k,
                          cell == GC_KEPT_EMPTY ? "has an X in a cell that must stay empty"
                          : drawn == GC_X       ? "has an X in a hole"
                                                : "lacks a required X",
                          error);
    }
    gc_breach breach;
    const gridcert_status status = gc_check_legal(board, drawing->cells, budget, &breach, error);
    if (status != GRIDCERT_WRONG) return status;
    char text[GC_STATEMENT_SIZE];
    gridcert_error fault = {"fills a forbidden set"};
    if (breach.statement)
        gc_describe(&fault, "breaks '%s'", gc_statement_text(breach.statement, text));
    return refuse_at(breach.at, fault.message, error);
}

static bool applies(const gc_task *task) {
    return task->request->given.start && task->is_held;
}

static gridcert_status run(gc_task *task, gridcert_error *error) {
    gridcert_placement *laid = gc_normal_placement(task->board, task->request->given.start);
    if (!laid) return gc_out_of_memory(error);
    gc_task_take_placement(task, laid);
    return GRIDCERT_OK;
}

const gc_engine gc_given_engine = {"given",
                                   "the board to start from",
                                   GRIDCERT_METHOD_AUTO,
                                   .takes_general = true,
                                   .takes_variables = true,
                                   .applies = applies,
                                   .run = run};

#include "src/solve/start.h"

#include "models/base/error.h"
#include "models/puzzle/sets.h"

#include <inttypes.h>
#include <stdlib.h>

static gridcert_status refuse(const gridcert_board *board, int64_t cell, const char *fault,
                              gridcert_error *error) {
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the board to start from %s at (%" PRId64 ", %" PRId64
                   "), as (row, column) from 0",
                   fault, cell / board->length, cell % board->length);
}

static gridcert_status lay(const gridcert_board *board, const gridcert_placement *drawing,
                           const gc_budget *budget, char *cells, gridcert_error *error) {
    const int64_t size = board->length * board->height;
    for (int64_t k = 0; k < size; k++) {
        const char drawn = drawing->cells[k];
        if (cells[k] == GC_FREE && drawn != GC_HOLE)
            cells[k] = drawn;
        else if (cells[k] == GC_FREE)
            return refuse(board, k, "has '#', for no cell, on a cell", error);
        else if ((cells[k] == GC_X) != (drawn == GC_X))
            return refuse(board, k, drawn == GC_X ? "has an X in a hole" : "lacks a required X",
                          error);
    }
    gc_sets full;
    gridcert_status status = gc_check_legal(board, cells, budget, &full, error);
    if (status != GRIDCERT_WRONG) return status;
    return refuse(board, full.row * board->length + full.column, "fills a forbidden set", error);
}

gridcert_status gc_start_placement(const gridcert_board *board, const gridcert_placement *drawing,
                                   const gc_budget *budget, gridcert_placement **placement,
                                   gridcert_error *error) {
    *placement = NULL;
    if (drawing->length != board->length || drawing->height != board->height)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the board to start from is %" PRId64 "x%" PRId64 ", not %" PRId64
                       "x%" PRId64,
                       drawing->length, drawing->height, board->length, board->height);
    gridcert_placement *laid = gc_placement_new(board);
    if (!laid) return gc_out_of_memory(error);
    gridcert_status status = lay(board, drawing, budget, laid->cells, error);
    if (status)
        free(laid);
    else
        *placement = laid;
    return status;
}

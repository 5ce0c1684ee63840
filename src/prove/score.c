#include "models/board/board.h"
#include "models/support/error.h"

#include <gridcert/prove.h>

#include <stdlib.h>
#include <string.h>

gridcert_status gridcert_placement_score(const gridcert_placement *drawing, int run,
                                         const gridcert_options *options, gridcert_score *score,
                                         gridcert_error *error) {
    *score = (gridcert_score){.count = gc_placement_count(drawing)};
    gridcert_board *board;
    gridcert_status status =
        gridcert_board_rectangle(drawing->length, drawing->height, run, &board, error);
    if (status) return status;
    size_t size = (size_t)(drawing->length * drawing->height);
    if (gridcert_placement_find_run(drawing, run, &score->first_run)) {
        status = gc_fail(error, GRIDCERT_WRONG, "the board holds a run of %d", run);
    } else if (memchr(drawing->cells, GC_HOLE, size)) {
        board->cells = malloc(size);
        if (!board->cells) status = gc_out_of_memory(error);
        for (size_t k = 0; board->cells && k < size; k++)
            board->cells[k] = drawing->cells[k] == GC_HOLE ? GC_HOLE : GC_FREE;
    }
    if (!status) {
        gridcert_result result;
        status = gridcert_prove(board, GRIDCERT_GOAL_VALUE, options, &result, error);
        /* The drawing is a witness too, and may beat ours. */
        score->lower = result.lower > score->count ? result.lower : score->count;
        score->upper = result.upper;
        if (status == GRIDCERT_UNDECIDED && score->lower == score->upper) status = GRIDCERT_OK;
        gridcert_result_release(&result);
    }
    gridcert_board_free(board);
    return status;
}

#include "verify/engines/engine.h"

#include "models/base/error.h"
#include "verify/engines/run3/search.h"

#include <inttypes.h>
#include <stdlib.h>

/* Keeps the slack of even an empty proposal within 32 bits. */
enum { MAX_ROWS = 1000000 };

static gridcert_status improve(const gc_task *task, const gc_bands *bands, gc_outcome *outcome,
                               gridcert_error *error) {
    gridcert_placement *best = gc_placement_copy(task->proposal);
    if (!best) return gc_out_of_memory(error);
    gridcert_status status = gc_dp_search(bands, best, task->budget, error);
    int64_t count = gc_placement_count(best);
    if (!status) outcome->upper = count;
    if (count > gc_placement_count(task->proposal))
        outcome->better = best;
    else
        free(best);
    return status;
}

gridcert_status gc_prove_dp(const gc_task *task, gc_outcome *outcome, gridcert_error *error) {
    const gridcert_board *board = task->board;
    if (!gc_is_classic(board) || task->work) return gc_prove_parts(task, outcome, error);

    const int64_t width = board->length < board->height ? board->length : board->height;
    const int64_t rows = board->length + board->height - width;
    outcome->upper = INT64_MAX;
    if (width > GC_MAX_WIDTH || rows > MAX_ROWS)
        return gc_stop(task->budget, GC_CAUSE_EFFORT, error, "the DP takes boards up to %d by %d",
                       GC_MAX_WIDTH, MAX_ROWS);

    gc_bands bands;
    gridcert_status status = gc_bands_init(&bands, (int)width, rows, task->budget, error);
    if (!status) {
        outcome->upper = gc_bands_bound(&bands, rows) / GC_BAND_SCALE;
        status = improve(task, &bands, outcome, error);
        gc_buffer_puts(&outcome->proof, "proof dp\n");
        gc_bands_write(&bands, &outcome->proof);
        gc_buffer_printf(&outcome->proof, "bound %" PRId64 "\n", outcome->upper);
        if (outcome->proof.failed) status = gc_out_of_memory(error);
    }
    gc_bands_free(&bands);
    return status;
}

#include "verify/engines/run3/search.h"

#include "verify/engines/run3/sweep.h"

enum { FIRST_BEAM = 8, BEAM_GROWTH = 16 };

/* Follows the parents from the last layer's best state. */
static void read_board(const gc_row_layer *layers, int width, int64_t rows,
                       gridcert_placement *board) {
    const gc_row_layer *last = &layers[rows];
    size_t place = 0;
    for (size_t k = 1; k < last->count; k++)
        if (last->states[k].slack > last->states[place].slack) place = k;
    for (int64_t row = rows - 1; row >= 0; row--) {
        const gc_state *state = &layers[row + 1].states[place];
        for (int column = 0; column < width; column++) {
            int64_t cell = board->length == width ? row * width + column : column * rows + row;
            board->cells[cell] = state->newer >> column & 1 ? GC_X : GC_FREE;
        }
        place = state->parent;
    }
}

/* A narrow beam finds better boards cheaply, and each one found makes the next sweep smaller. A
 * sweep that the beam never narrows is exhaustive, and ends the search. */
gridcert_status gc_dp_search(const gc_bands *bands, gridcert_placement *best,
                             const gc_budget *budget, gridcert_error *error) {
    const int64_t rows = best->length * best->height / bands->width;
    for (size_t beam = FIRST_BEAM;; beam *= BEAM_GROWTH) {
        gc_row_layer *layers = NULL;
        bool truncated = false;
        gc_budget_progress(budget, "DP: states kept per row", beam, 0);
        gridcert_status status = gc_sweep_rows(bands, rows, gc_placement_count(best) + 1, beam,
                                               budget, &layers, &truncated, error);
        if (!status && layers[rows].count) read_board(layers, bands->width, rows, best);
        gc_layers_free(layers, rows + 1);
        if (status || !truncated) return status;
    }
}

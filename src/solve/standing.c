#include "src/solve/standing.h"

#include "models/puzzle/normal.h"

#include <stdlib.h>

static int64_t least_bound(const gc_portfolio *self) {
    int64_t least = gc_incumbent_bound(self->incumbent)->upper;
    for (size_t k = 0; k < self->paused_count; k++)
        if (self->paused[k]->task.bound.upper < least) least = self->paused[k]->task.bound.upper;
    return least;
}

gridcert_status gc_show_standing(gc_portfolio *self, gridcert_error *error) {
    const gc_watcher *watcher = self->request->given.watcher;
    const gridcert_board *board = self->incumbent->board;
    const gc_witness *witness = &self->incumbent->witness;
    gc_standing standing = {witness->count, .upper = gc_incumbent_bound(self->incumbent)->upper};
    if (!watcher || standing.upper == INT64_MAX) return GRIDCERT_OK;
    gc_restate_bounds(board, &standing.lower, &standing.upper);
    standing.reached = gc_value_of(board, least_bound(self));
    if (witness->placement && witness->count > self->shown) {
        standing.placement = gc_given_placement(board, witness->placement);
        if (!standing.placement) return gc_out_of_memory(error);
        self->shown = witness->count;
    }
    const gridcert_status status = watcher->tell(watcher->context, &standing, error);
    free(standing.placement);
    return status;
}

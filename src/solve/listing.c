#include "src/solve/count.h"
#include "src/solve/symmetry.h"
#include "verify/engines/parts/ways.h"

#include <stdlib.h>

struct gridcert_listing {
    gc_parts_solver solver;
    gc_fillings fillings;
    gc_symmetries symmetries; /* None, if every board is wanted. */
    gridcert_placement *placement;
    bool is_seen; /* Whether the present filling has had its turn. */
    bool is_over;
};

static gridcert_status start(gridcert_listing *self, const gridcert_board *board,
                             bool up_to_symmetry, gridcert_error *error) {
    GC_TRY(gc_settle_board(&self->solver, board));
    GC_TRY(gc_check_settled(&self->solver, board));
    if (up_to_symmetry) GC_TRY(gc_find_symmetries(&self->solver, board, &self->symmetries));
    self->placement = gc_placement_new(board);
    if (!self->placement) return gc_out_of_memory(error);
    return gc_fillings_start(&self->fillings, &self->solver);
}

gridcert_status gridcert_listing_new(const gridcert_board *board, bool up_to_symmetry,
                                     const gridcert_options *options, gridcert_listing **listing,
                                     gridcert_error *error) {
    *listing = NULL;
    gridcert_listing *self = calloc(1, sizeof *self);
    if (!self) return gc_out_of_memory(error);
    const gc_budget budget = gc_budget_start(options);
    gc_solver_start(&self->solver, &budget, true, error);
    gridcert_status status = start(self, board, up_to_symmetry, error);
    self->solver.space.error = NULL;
    if (status)
        gridcert_listing_free(self);
    else
        *listing = self;
    return status;
}

gridcert_status gridcert_listing_next(gridcert_listing *listing,
                                      const gridcert_placement **placement, gridcert_error *error) {
    const bool *is_x = listing->fillings.is_x;
    *placement = NULL;
    while (!listing->is_over) {
        GC_TRY(gc_budget_poll(&listing->solver.space.meter.budget, error));
        listing->is_over = listing->is_seen && !gc_fillings_next(&listing->fillings);
        listing->is_seen = true;
        if (listing->is_over) break;
        if (!gc_leads_class(&listing->symmetries, listing->solver.system.site_count, is_x))
            continue;
        gc_solver_place(&listing->solver, is_x, listing->placement);
        *placement = listing->placement;
        break;
    }
    return GRIDCERT_OK;
}

void gridcert_listing_free(gridcert_listing *listing) {
    if (!listing) return;
    gc_solver_close(&listing->solver);
    free(listing->placement);
    free(listing);
}

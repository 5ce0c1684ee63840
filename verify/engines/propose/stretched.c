#include "verify/engines/propose/stretched.h"

#include "verify/engines/propose/loops.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum { LOOPS = 16 }; /* Tried for one board. */

static void try_new_loops(gc_repair *self, const gc_crystals *crystals) {
    const gc_stretch *seams = &self->trial.filling;
    int64_t wanted = seams->columns.period ? self->wanted.columns : self->wanted.rows;
    if (seams->columns.period && seams->rows.period) wanted = self->wanted.crossing;
    for (int k = 0; k < LOOPS && !gc_repair_is_over(self); k++) {
        gridcert_placement *loop = gc_fill_loop(self, seams, crystals, wanted ? wanted : INT64_MAX);
        if (!loop) return;
        gc_lay_loop(self, loop);
        free(loop);
        if (gc_repair_settle(self)) gc_repair_polish(self);
    }
}

gridcert_status gc_propose_stretch(const gridcert_board *rectangle, const gc_crystals *crystals,
                                   gc_gains wanted, gc_thoroughness effort, const gc_budget *budget,
                                   gc_stretch *stretch, bool *found, gridcert_error *error) {
    assert(!rectangle->cells && rectangle->length * rectangle->height <= GRIDCERT_MAX_CELLS);
    stretch->stored = NULL;
    if (!gc_centre_seams(rectangle, stretch))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a board of %" PRId64 " by %" PRId64 " has no room for its seams",
                       rectangle->length, rectangle->height);
    const uint64_t work = gc_effort_work(effort);
    const bool has_seam = stretch->columns.period || stretch->rows.period;
    gc_repair repair = {.board = rectangle,
                        .budget = budget,
                        .random = {budget->options.seed},
                        .wanted = wanted,
                        .work = has_seam ? work / 2 : work};
    gc_repair_start(&repair, stretch->columns, stretch->rows);
    gc_try_crystals(&repair, crystals, effort);
    repair.work = work;
    if (has_seam) try_new_loops(&repair, crystals);
    *found = repair.is_found;
    return gc_repair_finish(&repair, stretch, error);
}

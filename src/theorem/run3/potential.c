#include "src/theorem/run3/potential.h"

#include "models/base/error.h"

#include <string.h>

enum { WARM_UP_LEGS = 3, LAP_LEGS = 4, MAX_CLOSURE_STEPS = 100 };

/* Takes `lap` back over a side of any length, leaving in `togo` its bound for any steps left. */
static gridcert_status cross_side(gc_potential *self, const gc_corner *corner,
                                  const gc_budget *budget, gridcert_error *error) {
    gc_transfer step =
        gc_transfer_over(&corner->ranks, corner->side_gain, self->lap, self->scratch);
    bool raised = true;
    for (int steps = 0; raised; steps++) {
        if (steps == MAX_CLOSURE_STEPS)
            return gc_fail(error, GRIDCERT_FAILED, "a side of the ring gains without bound");
        GC_TRY(gc_budget_poll(budget, error));
        gc_transfer_run(&step, budget->options.threads);
        raised = false;
        for (size_t k = 0; k < GC_RING_STATES; k++)
            if (self->scratch[k] > self->lap[k]) {
                self->lap[k] = self->scratch[k];
                raised = true;
            }
    }
    memcpy(self->togo, self->lap, sizeof self->togo);
    for (int side = GC_RING_SHORTFALL; side < GC_RING_LEAST; side++) {
        gc_transfer_run(&step, budget->options.threads);
        memcpy(self->lap, self->scratch, sizeof self->lap);
    }
    return GRIDCERT_OK;
}

static gridcert_status cross_legs(gc_potential *self, const gc_corner *corner, int legs,
                                  const char *stage, const gc_budget *budget,
                                  gridcert_error *error) {
    for (int leg = 0; leg < legs; leg++) {
        gc_budget_progress(budget, stage, (uint64_t)leg, (uint64_t)legs);
        GC_TRY(cross_side(self, corner, budget, error));
        GC_TRY(gc_corner_apply(corner, self->lap, self->scratch, budget, error));
        memcpy(self->lap, self->scratch, sizeof self->lap);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_potential_find(gc_potential *potential, const gc_corner *corner,
                                  const gc_budget *budget, gridcert_error *error) {
    memset(potential->lap, 0, sizeof potential->lap);
    GC_TRY(cross_legs(potential, corner, WARM_UP_LEGS, "ring: potential", budget, error));
    GC_TRY(cross_side(potential, corner, budget, error));
    /* In a mirror, the best way on from a state is the best way to its reverse. */
    for (size_t k = 0; k < GC_RING_STATES; k++) {
        size_t reverse = k % GC_RING_LINES * GC_RING_LINES + k / GC_RING_LINES;
        potential->value[k] = (int16_t)(potential->lap[0] + gc_state_gain(corner, 0) -
                                        potential->lap[reverse] - gc_state_gain(corner, k));
    }
    memcpy(potential->lap, potential->value, sizeof potential->lap);
    return cross_legs(potential, corner, LAP_LEGS, "ring: pruning", budget, error);
}

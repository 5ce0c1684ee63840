#include "verify/engines/lemma/climb.h"

#include "models/system/lay.h"
#include "verify/engines/repair/swaps.h"

/* The system of the free cells. `fates` has room for each cell. */
static gridcert_status derive(gc_workspace *space, const gc_step *step, int32_t *fates,
                              gc_system *system) {
    int32_t count = 0;
    for (int cell = 0; cell < gc_step_cells(step); cell++) {
        const char given = step->board.cells ? step->board.cells[cell] : (char)GC_FREE;
        fates[cell] = given == GC_FREE ? count++ : given == GC_X ? GC_FATE_X : GC_FATE_EMPTY;
    }
    return gc_system_derive(space, &step->system, fates, count, system);
}

static gridcert_status search(gc_workspace *space, const gc_step *step, gc_swaps *swaps,
                              gc_witness *best, uint64_t work) {
    const gc_budget *budget = &space->meter.budget;
    char *cells = best->placement->cells;
    int32_t *fates = NULL;
    bool *is_x = NULL;
    gc_system system;
    GC_TAKE(space, fates, gc_step_cells(step));
    GC_TAKE(space, is_x, gc_step_cells(step));
    GC_TRY(derive(space, step, fates, &system));
    if (system.weights || system.is_broken) return GRIDCERT_OK;
    if (!swaps || !gc_swaps_load(swaps, &system)) return gc_out_of_memory(space->error);
    for (int cell = 0; cell < gc_step_cells(step); cell++)
        if (fates[cell] >= 0) is_x[fates[cell]] = cells[cell] == GC_X;
    gc_swaps_search(swaps, is_x, work, budget, &(gc_random){budget->options.seed});
    for (int cell = 0; cell < gc_step_cells(step); cell++)
        if (fates[cell] >= 0) cells[cell] = is_x[fates[cell]] ? GC_X : GC_FREE;
    best->count = gc_placement_count(best->placement);
    return gc_budget_poll(budget, space->error);
}

gridcert_status gc_step_climb(const gc_step *step, gc_witness *best, uint64_t work,
                              const gc_budget *budget, gridcert_error *error) {
    if (step->board.rule->depth) return GRIDCERT_OK; /* Swaps know no worths. */
    GC_TRY(gc_spend(budget, work, error));
    GC_TRY(gc_budget_afford(budget, 4 * gc_step_bytes(step), "the search for lemmas", error));
    gc_workspace space;
    gc_workspace_open(&space, budget, error);
    gc_swaps *swaps = gc_swaps_new();
    const gridcert_status status = search(&space, step, swaps, best, work);
    gc_swaps_free(swaps);
    gc_workspace_close(&space);
    return status;
}

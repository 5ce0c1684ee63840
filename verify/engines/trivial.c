/* The bound that needs no search: forbidden sets that share no cell each hold a blank. */
#include "models/system/packing.h"
#include "verify/engines/engine.h"

static const double grace_seconds = 0.05;

/* It is the last resort of every certificate, so it has a grace, and no memory limit. */
static gridcert_status run(gc_task *task, gridcert_error *error) {
    gc_budget budget = gc_budget_graced(*task->budget, grace_seconds);
    budget.options.memory_limit = UINT32_MAX;
    gc_packing packing;
    const gridcert_status status = gc_pack_sets(task->board, &budget, &packing, error);
    if (!gc_has_bounds(status)) return status;
    task->bound.upper = packing.bound;
    gc_buffer_puts(&task->bound.proof, "proof trivial");
    if (packing.pattern > 0)
        gc_buffer_printf(&task->bound.proof, " %s %zu", packing.by_boxes ? "boxes" : "greedy",
                         packing.pattern + 1);
    gc_buffer_puts(&task->bound.proof, "\n");
    return status;
}

const gc_engine gc_trivial_engine = {"trivial", "count forbidden sets that share no cell",
                                     GRIDCERT_METHOD_AUTO, .run = run};

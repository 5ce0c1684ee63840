/* The bound that needs no search: constraints that share no cell each need their own blanks. */
#include "models/system/needs.h"
#include "models/system/packing.h"
#include "verify/engines/engine.h"

#include <inttypes.h>

static const double grace_seconds = 0.05;

static gridcert_status bound_general(gc_task *task, const gc_budget *budget,
                                     gridcert_error *error) {
    gc_needs needs;
    const gridcert_status status = gc_pack_needs(task->board, budget, &needs, error);
    task->bound.upper = needs.bound;
    gc_buffer_puts(&task->bound.proof, needs.is_broken ? "proof trivial broken" : "proof trivial");
    if (needs.first) gc_buffer_printf(&task->bound.proof, " from %" PRId64, needs.first);
    gc_buffer_puts(&task->bound.proof, "\n");
    return status;
}

/* It is the last resort of every certificate, so it has a grace, and no memory limit. */
static gridcert_status run(gc_task *task, gridcert_error *error) {
    gc_budget budget = gc_budget_graced(*task->budget, grace_seconds);
    budget.options.memory_limit = UINT32_MAX;
    if (task->board->rule->is_general) return bound_general(task, &budget, error);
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

const gc_engine gc_trivial_engine = {"trivial",
                                     "count constraints that share no cell",
                                     GRIDCERT_METHOD_AUTO,
                                     .takes_general = true,
                                     .takes_variables = true,
                                     .run = run};

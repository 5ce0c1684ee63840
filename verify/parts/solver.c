/* What a solver owns: its system, and the sweeps of its parts. */
#include "verify/parts/case.h"

#include <inttypes.h>

/* About what a sweep holds between calls: a few copies of its system, and its proof. */
enum { SWEEP_BYTES_PER_SITE = 128, SWEEP_BYTES_PER_MEMBER = 16 };

void gc_solver_start(gc_parts_solver *solver, const gc_budget *budget, bool keeps_all,
                     gridcert_error *error) {
    *solver = (gc_parts_solver){.budget = *budget, .keeps_all = keeps_all};
    solver->ledger = (gc_ledger){.budget = &solver->budget, .error = error};
}

void gc_solver_close(gc_parts_solver *solver) {
    for (gc_part *part = solver->last_swept; part; part = part->earlier_swept)
        gc_sweep_free(part->sweep);
    solver->last_swept = NULL;
    gc_ledger_close(&solver->ledger);
    solver->root = NULL;
}

static int64_t cell_of(const gc_system *system, int32_t site) {
    return (int64_t)system->sites[site].row * system->length + system->sites[site].column;
}

gridcert_status gc_solver_lay(gc_parts_solver *solver, const gridcert_board *board,
                              const gridcert_window *tile, const gridcert_placement *proposal) {
    gc_system *system = &solver->system;
    bool *first = NULL;
    GC_TRY(gc_system_lay(&solver->ledger, board, tile, system, &solver->required));
    GC_TAKE(&solver->ledger, first, system->site_count);
    for (int32_t site = 0; proposal && site < system->site_count; site++)
        first[site] = proposal->cells[cell_of(system, site)] == GC_X;
    GC_TRY(gc_solver_plant(solver, first));
    gc_ledger_release(&solver->ledger, first);
    return GRIDCERT_OK;
}

void gc_solver_place(const gc_parts_solver *solver, const bool *is_x,
                     gridcert_placement *placement) {
    for (int32_t site = 0; site < solver->system.site_count; site++)
        placement->cells[cell_of(&solver->system, site)] = is_x[site] ? GC_X : GC_FREE;
}

gridcert_status gc_solver_ready_sweep(gc_parts_solver *solver, gc_part *part) {
    const gc_system *system = &part->system;
    if (!part->sweep) {
        part->sweep = gc_sweep_new(system, &solver->sweep_budget);
        if (!part->sweep) return gc_out_of_memory(solver->ledger.error);
        part->earlier_swept = solver->last_swept;
        solver->last_swept = part;
        solver->ledger.bytes +=
            (uint64_t)system->site_count * SWEEP_BYTES_PER_SITE +
            (uint64_t)system->starts[system->set_count] * SWEEP_BYTES_PER_MEMBER;
    }
    solver->sweep_budget = gc_ledger_budget(&solver->ledger);
    return GRIDCERT_OK;
}

gridcert_status gc_solver_give_up(const gc_parts_solver *solver) {
    const gc_ledger *ledger = &solver->ledger;
    if (solver->lacked_memory)
        return gc_stop(ledger->budget, GC_CAUSE_MEMORY, ledger->error,
                       "the DP needs more than the memory limit of %" PRIu64 " MiB",
                       ledger->budget->options.memory_limit);
    return gc_stop(ledger->budget, GC_CAUSE_EFFORT, ledger->error,
                   "the board is past the reach of the DP");
}

/* What a solver owns: its system, its tree of cases, and their sweeps. */
#include "verify/engines/parts/case.h"

#include <string.h>

/* About what a sweep holds between calls: a few copies of its system, and its proof. */
enum { SWEEP_BYTES_PER_SITE = 128, SWEEP_BYTES_PER_MEMBER = 16 };

void gc_solver_start(gc_parts_solver *solver, const gc_budget *budget, bool keeps_all,
                     gridcert_error *error) {
    *solver = (gc_parts_solver){.keeps_all = keeps_all};
    gc_workspace_open(&solver->space, budget, error);
}

static uint64_t sweep_bytes(const gc_system *system) {
    return (uint64_t)system->site_count * SWEEP_BYTES_PER_SITE +
           (uint64_t)system->starts[system->constraint_count] * SWEEP_BYTES_PER_MEMBER *
               (system->weights ? 2 : 1);
}

static void release_parts(gc_workspace *space, gc_proof_case *self);

static void release_part(gc_workspace *space, gc_part *part) {
    for (int side = 0; side < 2 && part->cases[side]; side++) {
        release_parts(space, part->cases[side]);
        gc_workspace_release(space, part->cases[side]->bounds.is_x);
        gc_workspace_release(space, part->cases[side]->written_proof);
        gc_workspace_release(space, part->cases[side]);
    }
    if (part->sweep) space->meter.bytes -= sweep_bytes(&part->system);
    gc_sweep_free(part->sweep);
    gc_tree_release(space, &part->tree);
    gc_system_release(space, &part->system);
    gc_workspace_release(space, part->numbers);
    gc_workspace_release(space, part->bounds.is_x);
    gc_workspace_release(space, part->order);
}

static void release_parts(gc_workspace *space, gc_proof_case *self) {
    if (self->is_collapsed) return;
    for (int32_t k = 0; k < self->part_count; k++) release_part(space, &self->parts[k]);
    gc_workspace_release(space, self->parts);
    gc_workspace_release(space, self->origins);
    gc_workspace_release(space, self->fills);
    self->part_count = 0;
    self->is_collapsed = true;
}

void gc_solver_close(gc_parts_solver *solver) {
    if (solver->root) release_parts(&solver->space, solver->root);
    gc_workspace_close(&solver->space);
    solver->root = NULL;
}

gridcert_status gc_solver_copy_text(gc_parts_solver *solver, const gc_buffer *text, char **copy) {
    if (text->failed) return gc_out_of_memory(solver->space.error);
    GC_RESIZE(&solver->space, *copy, *copy, text->size + 1);
    memcpy(*copy, text->data, text->size + 1);
    return GRIDCERT_OK;
}

gridcert_status gc_case_collapse(gc_parts_solver *solver, gc_proof_case *self) {
    gc_buffer proof = {0};
    gc_case_write(solver, self, &proof);
    gridcert_status status = gc_solver_copy_text(solver, &proof, &self->written_proof);
    gc_buffer_free(&proof);
    GC_TRY(status);
    self->written_upper = self->bounds.upper;
    release_parts(&solver->space, self);
    return GRIDCERT_OK;
}

gridcert_status gc_solver_lay(gc_parts_solver *solver, const gridcert_board *board,
                              const gridcert_window *panel, const gridcert_placement *proposal) {
    gc_system *system = &solver->system;
    bool *first = NULL;
    GC_TRY(gc_system_lay(&solver->space, board, panel, system, &solver->required));
    solver->names_cells = board->rule->is_general;
    if (gc_has_flat_goal(board->rule)) {
        solver->required = 0;
        for (int32_t site = 0; site < system->site_count; site++) system->sites[site].worth = 0;
    }
    GC_TAKE(&solver->space, first, system->site_count);
    for (int32_t site = 0; proposal && site < system->site_count; site++)
        first[site] = proposal->cells[system->sites[site].cell] == GC_X;
    GC_TRY(gc_solver_plant(solver, first));
    gc_workspace_release(&solver->space, first);
    return GRIDCERT_OK;
}

void gc_solver_place(const gc_parts_solver *solver, const bool *is_x,
                     gridcert_placement *placement) {
    for (int32_t site = 0; site < solver->system.site_count; site++)
        placement->cells[solver->system.sites[site].cell] = is_x[site] ? GC_X : GC_FREE;
}

gridcert_status gc_solver_ready_sweep(gc_parts_solver *solver, gc_part *part) {
    const gc_system *system = &part->system;
    if (!part->sweep) {
        part->sweep = gc_sweep_new(system, &solver->sweep_budget);
        if (!part->sweep) return gc_out_of_memory(solver->space.error);
        solver->space.meter.bytes += sweep_bytes(system);
    }
    solver->sweep_budget = gc_workspace_budget(&solver->space);
    return GRIDCERT_OK;
}

gridcert_status gc_solver_give_up(const gc_parts_solver *solver) {
    const gc_workspace *space = &solver->space;
    if (solver->lacked_memory || gc_workspace_is_full(space))
        return gc_workspace_lacks_memory(space);
    return gc_stop(&space->meter.budget, GC_CAUSE_EFFORT, space->error,
                   "the board is past the reach of the DP");
}

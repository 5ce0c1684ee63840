/* What a solver owns: its system, and the one sweep. */
#include "verify/parts/case.h"

#include <inttypes.h>
#include <string.h>

void gc_solver_start(gc_solver *solver, const gc_budget *budget, bool keeps_all,
                     gridcert_error *error) {
    *solver = (gc_solver){.ledger = {.budget = budget, .error = error}, .keeps_all = keeps_all};
}

void gc_solver_close(gc_solver *solver) {
    gc_solver_drop_sweep(solver);
    gc_ledger_close(&solver->ledger);
    solver->root = NULL;
}

static int64_t cell_of(const gc_system *system, int32_t site) {
    return (int64_t)system->sites[site].row * system->length + system->sites[site].column;
}

gridcert_status gc_solver_lay(gc_solver *solver, const gridcert_board *board,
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

void gc_solver_place(const gc_solver *solver, const bool *is_x, gridcert_placement *placement) {
    for (int32_t site = 0; site < solver->system.site_count; site++)
        placement->cells[cell_of(&solver->system, site)] = is_x[site] ? GC_X : GC_FREE;
}

gridcert_status gc_solver_lend_sweep(gc_solver *solver, gc_part *part) {
    if (solver->swept == part) return GRIDCERT_OK;
    gc_solver_drop_sweep(solver);
    solver->sweep_budget = gc_ledger_budget(&solver->ledger);
    solver->sweep = gc_sweep_new(&part->system, &solver->sweep_budget);
    if (!solver->sweep) return gc_out_of_memory(solver->ledger.error);
    solver->swept = part;
    solver->sweep_upper = gc_system_worth(&part->system, NULL);
    return GRIDCERT_OK;
}

void gc_solver_drop_sweep(gc_solver *solver) {
    gc_sweep_free(solver->sweep);
    solver->sweep = NULL;
    solver->swept = NULL;
}

static gridcert_status keep_text(gc_solver *solver, const gc_buffer *text) {
    gc_part *part = solver->swept;
    int32_t *order = NULL;
    if (text->failed) return gc_out_of_memory(solver->ledger.error);
    GC_TAKE(&solver->ledger, order, part->system.site_count);
    GC_RESIZE(&solver->ledger, part->sweep_text, part->sweep_text, text->size + 1);
    if (text->size) memcpy(part->sweep_text, text->data, text->size);
    part->sweep_text[text->size] = '\0';
    memcpy(order, gc_sweep_order(solver->sweep), (size_t)part->system.site_count * sizeof *order);
    gc_ledger_release(&solver->ledger, part->order);
    part->order = order;
    part->method = GC_PART_SWEPT;
    return GRIDCERT_OK;
}

gridcert_status gc_solver_keep_sweep_proof(gc_solver *solver) {
    gc_buffer text = {0};
    gc_sweep_write(solver->sweep, &text);
    gridcert_status status = keep_text(solver, &text);
    gc_buffer_free(&text);
    return status;
}

gridcert_status gc_solver_give_up(const gc_solver *solver) {
    const gc_ledger *ledger = &solver->ledger;
    if (solver->lacked_memory)
        return gc_stop(ledger->budget, GC_CAUSE_MEMORY, ledger->error,
                       "the DP needs more than the memory limit of %" PRIu64 " MiB",
                       ledger->budget->options.memory_limit);
    return gc_stop(ledger->budget, GC_CAUSE_EFFORT, ledger->error,
                   "the board is past the reach of the DP");
}

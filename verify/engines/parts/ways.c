#include "verify/engines/parts/ways.h"

#include "verify/engines/parts/embed.h"

#include <assert.h>

/* The tree was released with the part's tables. It is found again as it was. */
static gridcert_status eliminate_again(gc_parts_solver *solver, gc_part *part,
                                       gc_choices *choices) {
    GC_TRY(gc_tree_find(&solver->space, &part->system, &part->tree));
    assert(part->tree.order);
    return gc_eliminate(&solver->space, &part->system, &part->tree, choices);
}

static gridcert_status count_by_elimination(gc_parts_solver *solver, gc_part *part,
                                            gc_natural *ways) {
    gc_choices choices;
    GC_TRY(eliminate_again(solver, part, &choices));
    GC_TRY(gc_choices_count(&solver->space, &choices, ways));
    gc_choices_release(&solver->space, &choices);
    gc_tree_release(&solver->space, &part->tree);
    return GRIDCERT_OK;
}

static gridcert_status count_by_cases(gc_parts_solver *solver, gc_part *part, gc_natural *ways) {
    gc_proof_case *without = part->cases[0], *with = part->cases[1];
    gc_natural ways_with = {0};
    gridcert_status status = gc_case_count(solver, without, ways);
    if (!status) status = gc_case_count(solver, with, &ways_with);
    if (with->bounds.upper > without->bounds.upper) gc_natural_set_small(ways, 0);
    if (with->bounds.upper >= without->bounds.upper) gc_natural_add(ways, &ways_with);
    gc_natural_free(&ways_with);
    gc_part_gather(part);
    return status;
}

/* A count needs more states than the proof of its bound did. If they do not fit, the bound is
 * proven again by cases. */
static gridcert_status count_by_sweep(gc_parts_solver *solver, gc_part *part, gc_natural *ways) {
    GC_TRY(gc_solver_ready_sweep(solver, part));
    gridcert_status status =
        gc_sweep_count(part->sweep, part->bounds.upper, ways, solver->space.error);
    if (status != GRIDCERT_UNDECIDED || !gc_sweep_lacks_memory(part->sweep)) return status;
    if (!part->cases[0] && !gc_solver_may_split(solver, part)) return status;
    if (!part->cases[0]) GC_TRY(gc_part_split_in_doubt(solver, part));
    GC_TRY(gc_part_improve(solver, part, part->bounds.upper, GC_ANY_EFFORT));
    if (part->method != GC_PART_SPLIT) return gc_solver_give_up(solver);
    return count_by_cases(solver, part, ways);
}

static gridcert_status count_part(gc_parts_solver *solver, gc_part *part, gc_natural *ways) {
    /* A part that can hold all its Xs, or whose Xs are worth nothing, has needed no proof so far.
     */
    if (part->method == GC_PART_UNPROVEN && gc_is_settled(&part->bounds)) {
        GC_TRY(gc_embed(&solver->space, &part->system));
        part->method = GC_PART_SWEPT;
    }
    if (part->method == GC_PART_UNPROVEN)
        GC_TRY(gc_part_improve(solver, part, part->bounds.upper - 1, GC_ANY_EFFORT));
    if (part->bounds.upper == GC_NO_BOARD) {
        gc_natural_set_small(ways, 0);
        return GRIDCERT_OK;
    }
    switch (part->method) {
    case GC_PART_ELIMINATED:
        return count_by_elimination(solver, part, ways);
    case GC_PART_SWEPT:
        return count_by_sweep(solver, part, ways);
    case GC_PART_SPLIT:
        return count_by_cases(solver, part, ways);
    default:
        return gc_solver_give_up(solver);
    }
}

gridcert_status gc_case_count(gc_parts_solver *solver, gc_proof_case *self, gc_natural *ways) {
    assert(solver->keeps_all);
    gridcert_status status = GRIDCERT_OK;
    gc_natural factor = {0};
    gc_natural_set_small(ways, self->bounds.upper != GC_NO_BOARD);
    for (int32_t k = 0; k < self->part_count && self->bounds.upper != GC_NO_BOARD && !status; k++) {
        status = count_part(solver, &self->parts[k], &factor);
        gc_natural_multiply(ways, &factor);
        if (!status) status = gc_workspace_spend(&solver->space, ways->size);
    }
    gc_natural_free(&factor);
    gc_case_gather(self);
    return status;
}

static void restart(const gc_part *part, const gc_choices *choices) {
    if (part->method == GC_PART_ELIMINATED) {
        gc_choices_first(choices, part->bounds.is_x);
        return;
    }
    bool has_first = gc_sweep_next(part->sweep, part->bounds.is_x);
    assert(has_first);
    (void)has_first;
}

/* The states of all the sweeps are held at once, so they have equal shares of the memory. */
static gridcert_status list_by_sweep(gc_parts_solver *solver, gc_part *part, uint64_t sweep_count) {
    GC_TRY(gc_solver_ready_sweep(solver, part));
    solver->sweep_budget.held +=
        gc_workspace_room(&solver->space) / sweep_count * (sweep_count - 1);
    return gc_sweep_list(part->sweep, part->bounds.upper, solver->space.error);
}

gridcert_status gc_fillings_start(gc_fillings *fillings, gc_parts_solver *solver) {
    gc_proof_case *root = solver->root;
    assert(solver->keeps_all && root->bounds.lower == root->bounds.upper);
    *fillings = (gc_fillings){.root = root, .is_x = root->bounds.is_x};
    GC_TAKE(&solver->space, fillings->choices, root->part_count);
    uint64_t sweep_count = 0;
    for (int32_t k = 0; k < root->part_count; k++) {
        if (root->parts[k].method == GC_PART_ELIMINATED)
            GC_TRY(eliminate_again(solver, &root->parts[k], &fillings->choices[k]));
        else
            sweep_count++;
    }
    for (int32_t k = 0; k < root->part_count; k++) {
        gc_part *part = &root->parts[k];
        if (part->method != GC_PART_ELIMINATED) GC_TRY(list_by_sweep(solver, part, sweep_count));
        restart(part, &fillings->choices[k]);
    }
    gc_case_gather(root);
    return GRIDCERT_OK;
}

/* The parts turn like the wheels of an odometer, the last fastest. */
bool gc_fillings_next(gc_fillings *fillings) {
    for (int32_t k = fillings->root->part_count - 1; k >= 0; k--) {
        const gc_part *part = &fillings->root->parts[k];
        bool has_next = part->method == GC_PART_ELIMINATED
                            ? gc_choices_next(&fillings->choices[k], part->bounds.is_x)
                            : gc_sweep_next(part->sweep, part->bounds.is_x);
        if (!has_next) restart(part, &fillings->choices[k]);
        gc_part_spread(part, fillings->is_x);
        if (has_next) return true;
    }
    return false;
}

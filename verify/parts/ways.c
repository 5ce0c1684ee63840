#include "verify/parts/ways.h"

#include "verify/parts/eliminate.h"

#include <assert.h>

/* The tree was released with the part's tables. It is found again as it was. */
static gridcert_status eliminate_again(gc_solver *solver, gc_part *part, gc_choices *choices) {
    GC_TRY(gc_tree_find(&solver->ledger, &part->system, &part->tree));
    assert(part->tree.order);
    return gc_eliminate(&solver->ledger, &part->system, &part->tree, choices);
}

static gridcert_status count_by_elimination(gc_solver *solver, gc_part *part, mpz_t ways) {
    gc_solver_drop_sweep(solver);
    gc_choices choices;
    GC_TRY(eliminate_again(solver, part, &choices));
    GC_TRY(gc_choices_count(&solver->ledger, &choices, ways));
    gc_choices_release(&solver->ledger, &choices);
    gc_tree_release(&solver->ledger, &part->tree);
    return GRIDCERT_OK;
}

static gridcert_status count_by_cases(gc_solver *solver, gc_part *part, mpz_t ways) {
    gc_case *without = part->cases[0], *with = part->cases[1];
    mpz_t ways_with;
    mpz_init(ways_with);
    gridcert_status status = gc_case_count(solver, without, ways);
    if (!status) status = gc_case_count(solver, with, ways_with);
    if (with->bounds.upper > without->bounds.upper) mpz_set_ui(ways, 0);
    if (with->bounds.upper >= without->bounds.upper) mpz_add(ways, ways, ways_with);
    mpz_clear(ways_with);
    gc_part_gather(part);
    return status;
}

/* A count needs more states than the proof of its bound did. If they do not fit, the bound is
 * proven again by cases. */
static gridcert_status count_by_sweep(gc_solver *solver, gc_part *part, mpz_t ways) {
    GC_TRY(gc_solver_lend_sweep(solver, part));
    gridcert_status status =
        gc_sweep_count(solver->sweep, part->bounds.upper, ways, solver->ledger.error);
    if (status == GRIDCERT_OK) return gc_solver_keep_sweep_proof(solver);
    if (status != GRIDCERT_UNDECIDED || !gc_sweep_lacks_memory(solver->sweep)) return status;
    if (!part->cases[0] && !gc_solver_may_split(solver, part)) return status;
    if (!part->cases[0]) GC_TRY(gc_part_split_in_doubt(solver, part));
    GC_TRY(gc_part_improve(solver, part, part->bounds.upper, GC_ANY_EFFORT));
    if (part->method != GC_PART_SPLIT) return gc_solver_give_up(solver);
    return count_by_cases(solver, part, ways);
}

static gridcert_status count_part(gc_solver *solver, gc_part *part, mpz_t ways) {
    if (part->method == GC_PART_UNPROVEN)
        GC_TRY(gc_part_improve(solver, part, part->bounds.upper - 1, GC_ANY_EFFORT));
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

gridcert_status gc_case_count(gc_solver *solver, gc_case *self, mpz_t ways) {
    assert(solver->keeps_all);
    gridcert_status status = GRIDCERT_OK;
    mpz_t factor;
    mpz_init(factor);
    mpz_set_ui(ways, 1);
    for (int32_t k = 0; k < self->part_count && !status; k++) {
        status = count_part(solver, &self->parts[k], factor);
        mpz_mul(ways, ways, factor);
        solver->ledger.work += mpz_size(ways);
    }
    mpz_clear(factor);
    gc_case_gather(self);
    return status;
}

/* By its choices if it was eliminated, or else by a sweep. */
typedef struct gc_part_walk {
    gc_choices choices;
    gc_sweep *sweep;
    bool owns_sweep;
    gc_budget budget;
} part_walk;

static void restart(const part_walk *walk, bool *is_x) {
    if (!walk->sweep) {
        gc_choices_first(&walk->choices, is_x);
        return;
    }
    bool has_first = gc_sweep_next(walk->sweep, is_x);
    assert(has_first);
    (void)has_first;
}

/* All the sweeps are held at once, so several have equal shares of the memory. One alone can go on
 * from the weights that proved its bound. */
static gridcert_status start_sweep(gc_solver *solver, gc_part *part, part_walk *walk,
                                   uint64_t sweep_count) {
    if (sweep_count == 1) {
        GC_TRY(gc_solver_lend_sweep(solver, part));
        solver->sweep_budget = gc_ledger_budget(&solver->ledger);
        walk->sweep = solver->sweep;
    } else {
        gc_solver_drop_sweep(solver);
        walk->budget = gc_ledger_budget(&solver->ledger);
        walk->budget.held += gc_ledger_room(&solver->ledger) / sweep_count * (sweep_count - 1);
        walk->sweep = gc_sweep_new(&part->system, &walk->budget);
        walk->owns_sweep = true;
        if (!walk->sweep) return gc_out_of_memory(solver->ledger.error);
    }
    return gc_sweep_list(walk->sweep, part->bounds.upper, solver->ledger.error);
}

gridcert_status gc_fillings_start(gc_fillings *fillings, gc_solver *solver) {
    gc_case *root = solver->root;
    assert(solver->keeps_all && root->bounds.lower == root->bounds.upper);
    *fillings = (gc_fillings){.solver = solver, .is_x = root->bounds.is_x};
    GC_TAKE(&solver->ledger, fillings->walks, root->part_count);
    uint64_t sweep_count = 0;
    for (int32_t k = 0; k < root->part_count; k++) {
        if (root->parts[k].method == GC_PART_ELIMINATED)
            GC_TRY(eliminate_again(solver, &root->parts[k], &fillings->walks[k].choices));
        else
            sweep_count++;
    }
    for (int32_t k = 0; k < root->part_count; k++) {
        gc_part *part = &root->parts[k];
        if (part->method != GC_PART_ELIMINATED)
            GC_TRY(start_sweep(solver, part, &fillings->walks[k], sweep_count));
        restart(&fillings->walks[k], part->bounds.is_x);
    }
    gc_case_gather(root);
    return GRIDCERT_OK;
}

/* The parts turn like the wheels of an odometer, the last fastest. */
bool gc_fillings_next(gc_fillings *fillings) {
    const gc_case *root = fillings->solver->root;
    for (int32_t k = root->part_count - 1; k >= 0; k--) {
        const part_walk *walk = &fillings->walks[k];
        bool *is_x = root->parts[k].bounds.is_x;
        bool has_next =
            walk->sweep ? gc_sweep_next(walk->sweep, is_x) : gc_choices_next(&walk->choices, is_x);
        if (!has_next) restart(walk, is_x);
        gc_part_spread(&root->parts[k], is_x, fillings->is_x);
        if (has_next) return true;
    }
    return false;
}

void gc_fillings_end(gc_fillings *fillings) {
    for (int32_t k = 0; fillings->walks && k < fillings->solver->root->part_count; k++)
        if (fillings->walks[k].owns_sweep) gc_sweep_free(fillings->walks[k].sweep);
    *fillings = (gc_fillings){0};
}

/* A count or a list needs every optimal board, which only the DP keeps. The schedule finds it a
 * board to start from, and the incumbent has its proof checked. */
#include "src/solve/count.h"

#include "src/solve/schedule.h"
#include "src/solve/symmetry.h"
#include "verify/engines/parts/reach.h"
#include "verify/engines/parts/ways.h"

#include <stdlib.h>

/* Up to this side the DP mends a rough board sooner than the proposer could. */
enum { MOST_ROUGH_SIDE = 10 };

typedef struct census {
    const gridcert_board *board;
    gc_budget budget;
    gc_incumbent incumbent;
    gc_parts_solver solver;
    gridcert_error *error;
} census;

static gridcert_status find_start(census *self) {
    gc_request request =
        gc_request_for(self->board, GRIDCERT_GOAL_VALUE, GRIDCERT_METHOD_AUTO, NULL);
    request.is_hasty = gc_shorter_side(self->board) <= MOST_ROUGH_SIDE;
    request.methods = GC_METHOD(AUTO);
    if (gc_is_whole_in_reach(self->board)) request.methods |= GC_METHOD(HEURISTIC);
    const gridcert_status status = gc_schedule(&request, &self->incumbent, NULL, self->error);
    return gc_has_bounds(status) ? GRIDCERT_OK : status;
}

/* Whatever the status, close the solver and release the incumbent. */
static gridcert_status settle(census *self, bool leaves_time) {
    gc_parts_solver *solver = &self->solver;
    self->incumbent = gc_incumbent_start(self->board, &self->budget);
    gc_solver_start(solver, &self->budget, true, self->error);
    solver->is_checked = leaves_time;
    GC_TRY(find_start(self));
    if (!gc_is_whole_in_reach(self->board)) return gc_solver_give_up(solver);
    GC_TRY(gc_incumbent_afford_cells(&self->incumbent, self->error));
    GC_TRY(gc_incumbent_draw(&self->incumbent, self->error));
    GC_TRY(gc_solver_lay(solver, self->board, NULL, self->incumbent.witness.placement));
    GC_TRY(gc_case_improve(solver, solver->root, 0, GC_ANY_EFFORT));
    return gc_bounds_suffice(&solver->root->bounds, 0) ? GRIDCERT_OK : gc_solver_give_up(solver);
}

static gridcert_status read_solver(const census *self, gc_witness *witness, gc_bound *bound) {
    if (!self->solver.root) return GRIDCERT_OK;
    witness->placement = gc_placement_new(self->board);
    if (!witness->placement) return gc_out_of_memory(self->error);
    gc_solver_place(&self->solver, self->solver.root->bounds.is_x, witness->placement);
    witness->count = gc_placement_count(witness->placement);
    gc_solver_write(&self->solver, bound);
    return GRIDCERT_OK;
}

static gridcert_status count_ways(census *self, bool up_to_symmetry, gridcert_tally *tally) {
    gc_natural boards = {0}, classes = {0};
    gc_symmetries symmetries = {0};
    gc_budget_progress(&self->budget, "counting", 0, 0);
    gridcert_status status = gc_case_count(&self->solver, self->solver.root, &boards);
    if (!status) status = gc_natural_digits(&boards, &self->budget, &tally->boards, self->error);
    if (!status && up_to_symmetry) {
        status = gc_find_symmetries(&self->solver, self->board, &symmetries);
        if (!status) status = gc_count_classes(&self->solver, &symmetries, &boards, &classes);
        if (!status)
            status = gc_natural_digits(&classes, &self->budget, &tally->classes, self->error);
        tally->symmetries = symmetries.count;
    }
    gc_natural_free(&boards);
    gc_natural_free(&classes);
    return status;
}

/* Without a count, the incumbent gets as much as the checker confirms within the budget. */
static gridcert_status check_count(census *self, gridcert_status counted, gc_witness *witness,
                                   gc_bound *bound, gridcert_tally *tally) {
    gc_budget_progress(&self->budget, "checking", 0, 0);
    gridcert_error reason;
    gc_buffer text = {0};
    gridcert_status status = gc_incumbent_offer_witness(&self->incumbent, witness, &reason);
    if (!status && counted) status = gc_incumbent_offer_bound(&self->incumbent, bound, &reason);
    if (!status && !counted)
        status = gc_incumbent_check(&self->incumbent, bound, tally->boards, &text, &reason);
    tally->certificate = text.data;
    tally->lower = self->incumbent.witness.count;
    tally->upper = text.data ? bound->upper : gc_incumbent_bound(&self->incumbent)->upper;
    if (counted && gc_has_bounds(status)) return counted;
    return status ? gc_fail(self->error, status, "%s", reason.message) : GRIDCERT_OK;
}

static void forget_counts(gridcert_tally *tally) {
    free(tally->boards);
    free(tally->classes);
    free(tally->certificate);
    *tally = (gridcert_tally){.lower = tally->lower, .upper = tally->upper};
}

gridcert_status gc_count(const gridcert_board *board, bool up_to_symmetry, gc_budget budget,
                         gridcert_tally **tally, gridcert_error *error) {
    *tally = calloc(1, sizeof **tally);
    if (!*tally) return gc_out_of_memory(error);
    census self = {board, budget, .error = error};
    gridcert_status status = settle(&self, true);
    if (!status) status = count_ways(&self, up_to_symmetry, *tally);
    gc_witness witness = {0};
    gc_bound bound = {.upper = INT64_MAX};
    if (gc_has_bounds(status) && read_solver(&self, &witness, &bound)) status = GRIDCERT_FAILED;
    /* The solver's memory goes back before the checker needs it. */
    gc_solver_close(&self.solver);
    if (gc_has_bounds(status)) status = check_count(&self, status, &witness, &bound, *tally);
    gc_witness_release(&witness);
    gc_bound_release(&bound);
    gc_incumbent_release(&self.incumbent);
    if (status) forget_counts(*tally);
    if (gc_has_bounds(status)) return status;
    free(*tally);
    *tally = NULL;
    return status;
}

gridcert_status gridcert_count(const gridcert_board *board, bool up_to_symmetry,
                               const gridcert_options *options, gridcert_tally **tally,
                               gridcert_error *error) {
    return gc_count(board, up_to_symmetry, gc_budget_start(options), tally, error);
}

void gridcert_tally_free(gridcert_tally *tally) {
    if (tally) forget_counts(tally);
    free(tally);
}

static gridcert_status check_maximum(census *self) {
    gc_witness witness = {0};
    gc_bound bound = {.upper = INT64_MAX};
    self->incumbent.lent = self->solver.space.meter.bytes;
    gc_budget_progress(&self->budget, "checking", 0, 0);
    gridcert_status status = read_solver(self, &witness, &bound);
    if (!status) status = gc_incumbent_offer_witness(&self->incumbent, &witness, self->error);
    if (!status) status = gc_incumbent_offer_bound(&self->incumbent, &bound, self->error);
    gc_bound_release(&bound);
    return status;
}

static gridcert_status visit(census *self, bool up_to_symmetry, gridcert_board_visitor *visitor,
                             void *context) {
    gc_parts_solver *solver = &self->solver;
    GC_TRY(settle(self, false));
    GC_TRY(check_maximum(self));
    gc_symmetries symmetries = {0};
    if (up_to_symmetry) GC_TRY(gc_find_symmetries(solver, self->board, &symmetries));
    gc_fillings fillings;
    GC_TRY(gc_fillings_start(&fillings, solver));
    gridcert_placement *shown = self->incumbent.witness.placement;
    do {
        GC_TRY(gc_budget_poll(&self->budget, self->error));
        if (!gc_leads_class(&symmetries, solver->system.site_count, fillings.is_x)) continue;
        gc_solver_place(solver, fillings.is_x, shown);
        if (!visitor(context, shown)) break;
    } while (gc_fillings_next(&fillings));
    return GRIDCERT_OK;
}

gridcert_status gridcert_list(const gridcert_board *board, bool up_to_symmetry,
                              const gridcert_options *options, gridcert_board_visitor *visitor,
                              void *context, gridcert_error *error) {
    census self = {board, gc_budget_start(options), .error = error};
    const gridcert_status status = visit(&self, up_to_symmetry, visitor, context);
    gc_solver_close(&self.solver);
    gc_incumbent_release(&self.incumbent);
    return status;
}

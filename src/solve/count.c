/* A count or a list needs every optimal board, which only the DP keeps. The schedule finds it a
 * board to start from, and the incumbent has its proof checked. */
#include "src/solve/count.h"

#include "models/puzzle/model.h"
#include "models/puzzle/normal.h"

#include "src/solve/schedule.h"
#include "src/solve/symmetry.h"
#include "verify/engines/parts/reach.h"
#include "verify/engines/parts/ways.h"

#include <stdlib.h>

/* Up to this side the DP mends a rough board sooner than the proposer could. */
enum { MOST_ROUGH_SIDE = 10 };

typedef struct census {
    gc_budget budget;
    gridcert_error *error;
    gc_normal normal; /* The solver takes its `general` board, since patterns prove no count. */
    gc_incumbent incumbent;
    gc_parts_solver solver;
    gc_buffer class_proof;
} census;

static gridcert_status find_start(census *self) {
    const gridcert_board *board = self->incumbent.board;
    gc_request request = gc_request_for(board, GRIDCERT_GOAL_VALUE, GRIDCERT_METHOD_AUTO, NULL);
    request.is_hasty = board->rule->is_general || gc_shorter_side(board) <= MOST_ROUGH_SIDE;
    request.methods = GC_METHOD(AUTO);
    if (gc_is_whole_in_reach(board)) request.methods |= GC_METHOD(HEURISTIC);
    const gridcert_status status = gc_schedule(&request, &self->incumbent, NULL, self->error);
    return gc_has_bounds(status) ? GRIDCERT_OK : status;
}

/* Whatever the status, call `finish`. The solver has no root if a glance shows that no board is
 * legal. */
static gridcert_status settle(census *self, const gridcert_board *given, bool leaves_time) {
    gc_parts_solver *solver = &self->solver;
    const gridcert_board *board = &self->normal.general;
    self->budget.held += gc_model_bytes(given->model);
    gc_solver_start(solver, &self->budget, true, self->error);
    solver->is_checked = leaves_time;
    GC_TRY(gc_check_has_cells(given, self->error));
    GC_TRY(gc_normal_open(&self->normal, given, &self->budget, self->error));
    self->incumbent = gc_incumbent_start(&self->normal.board, &self->budget);
    GC_TRY(find_start(self));
    if (gc_incumbent_bound(&self->incumbent)->upper == GC_NO_BOARD) return GRIDCERT_OK;
    if (!gc_is_whole_in_reach(board)) return gc_solver_give_up(solver);
    GC_TRY(gc_incumbent_afford_cells(&self->incumbent, self->error));
    GC_TRY(gc_incumbent_draw(&self->incumbent, self->error));
    GC_TRY(gc_solver_lay(solver, board, NULL, self->incumbent.witness.placement));
    GC_TRY(gc_case_improve(solver, solver->root, GC_NO_BOARD, GC_ANY_EFFORT));
    return gc_is_settled(&solver->root->bounds) ? GRIDCERT_OK : gc_solver_give_up(solver);
}

static void finish(census *self) {
    gc_solver_close(&self->solver);
    gc_buffer_free(&self->class_proof);
    gc_incumbent_release(&self->incumbent);
    gc_normal_close(&self->normal);
}

static bool has_board(const census *self) {
    return self->solver.root && self->solver.root->bounds.lower != GC_NO_BOARD;
}

static gridcert_status read_solver(const census *self, gc_witness *witness, gc_bound *bound) {
    if (self->solver.root) gc_solver_write(&self->solver, bound);
    if (!has_board(self)) return GRIDCERT_OK;
    witness->placement = gc_placement_new(&self->normal.board);
    if (!witness->placement) return gc_out_of_memory(self->error);
    gc_solver_place(&self->solver, self->solver.root->bounds.is_x, witness->placement);
    witness->count = gc_placement_worth(&self->normal.board, witness->placement);
    return GRIDCERT_OK;
}

static gridcert_status count_ways(census *self, bool up_to_symmetry, gridcert_tally *tally) {
    gc_natural boards = {0}, classes = {0};
    gc_symmetries symmetries = {0};
    gc_budget_progress(&self->budget, "counting", 0, 0);
    gridcert_status status =
        has_board(self) ? gc_case_count(&self->solver, self->solver.root, &boards) : GRIDCERT_OK;
    if (!status) status = gc_natural_digits(&boards, &self->budget, &tally->boards, self->error);
    if (!status && up_to_symmetry) {
        const bool is_held = gc_area(self->normal.given) <= GRIDCERT_MAX_CELLS;
        if (is_held) status = gc_find_symmetries(&self->solver, self->normal.given, &symmetries);
        if (!status && has_board(self))
            status =
                gc_count_classes(&self->solver, &symmetries, &boards, &classes, &self->class_proof);
        if (!status)
            status = gc_natural_digits(&classes, &self->budget, &tally->classes, self->error);
        tally->symmetries = symmetries.count;
    }
    gc_natural_free(&boards);
    gc_natural_free(&classes);
    return status;
}

/* Has the checker confirm each number of the tally, and gives it the certificate. */
static gridcert_status certify(census *self, const gc_bound *optimum, gridcert_tally *tally,
                               gridcert_error *error) {
    /* A claim that no board is legal says by itself that there are none. */
    const char *count = optimum->upper == GC_NO_BOARD ? NULL : tally->boards;
    gc_bound whole = *optimum;
    whole.symmetries = tally->symmetries;
    whole.classes = tally->classes;
    gc_buffer text = {0};
    const gridcert_status status =
        gc_incumbent_check(&self->incumbent, &whole, count, &text, error);
    tally->certificate = text.data;
    return status;
}

/* Without a count, the incumbent gets as much as the checker confirms within the budget. */
static gridcert_status check_count(census *self, gridcert_status counted, gc_witness *witness,
                                   gc_bound *bound, gridcert_tally *tally) {
    gc_budget_progress(&self->budget, "checking", 0, 0);
    gridcert_error reason;
    if (!counted && self->class_proof.size)
        gc_buffer_append(&bound->proof, self->class_proof.data, self->class_proof.size);
    gc_buffer_free(&self->class_proof);
    gridcert_status status = gc_incumbent_offer_witness(&self->incumbent, witness, &reason);
    if (!status && counted) status = gc_incumbent_offer_bound(&self->incumbent, bound, &reason);
    const gc_bound *proof = bound->proof.size ? bound : gc_incumbent_bound(&self->incumbent);
    if (!status && !counted) status = certify(self, proof, tally, &reason);
    tally->lower = self->incumbent.witness.count;
    tally->upper = tally->certificate ? proof->upper : gc_incumbent_bound(&self->incumbent)->upper;
    gc_restate_bounds(&self->normal.board, &tally->lower, &tally->upper);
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
    census self = {budget, .error = error};
    gridcert_status status = settle(&self, board, true);
    if (!status) status = count_ways(&self, up_to_symmetry, *tally);
    gc_witness witness = {0};
    gc_bound bound = {.upper = INT64_MAX};
    if (gc_has_bounds(status) && read_solver(&self, &witness, &bound)) status = GRIDCERT_FAILED;
    /* The solver's memory goes back before the checker needs it. */
    gc_solver_close(&self.solver);
    if (gc_has_bounds(status)) status = check_count(&self, status, &witness, &bound, *tally);
    gc_witness_release(&witness);
    gc_bound_release(&bound);
    finish(&self);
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
    if (!status && !self->solver.root)
        status = gc_incumbent_check(&self->incumbent, gc_incumbent_bound(&self->incumbent), NULL,
                                    NULL, self->error);
    if (!status) status = gc_incumbent_offer_bound(&self->incumbent, &bound, self->error);
    gc_bound_release(&bound);
    return status;
}

static gridcert_status visit(census *self, const gridcert_board *board, bool up_to_symmetry,
                             gridcert_board_visitor *visitor, void *context) {
    gc_parts_solver *solver = &self->solver;
    GC_TRY(settle(self, board, false));
    GC_TRY(check_maximum(self));
    if (!has_board(self)) return GRIDCERT_OK;
    gc_symmetries symmetries = {0};
    if (up_to_symmetry) GC_TRY(gc_find_symmetries(solver, board, &symmetries));
    gc_fillings fillings;
    GC_TRY(gc_fillings_start(&fillings, solver));
    GC_TRY(gc_incumbent_draw(&self->incumbent, self->error));
    gridcert_placement *normal = self->incumbent.witness.placement;
    do {
        GC_TRY(gc_budget_poll(&self->budget, self->error));
        if (!gc_leads_class(&symmetries, solver->system.site_count, fillings.is_x)) continue;
        gc_solver_place(solver, fillings.is_x, normal);
        gridcert_placement *shown = gc_given_placement(&self->normal.board, normal);
        if (!shown) return gc_out_of_memory(self->error);
        const bool wants_more = visitor(context, shown);
        free(shown);
        if (!wants_more) break;
    } while (gc_fillings_next(&fillings));
    return GRIDCERT_OK;
}

gridcert_status gridcert_list(const gridcert_board *board, bool up_to_symmetry,
                              const gridcert_options *options, gridcert_board_visitor *visitor,
                              void *context, gridcert_error *error) {
    census self = {gc_budget_start(options), .error = error};
    const gridcert_status status = visit(&self, board, up_to_symmetry, visitor, context);
    finish(&self);
    return status;
}

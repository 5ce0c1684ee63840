#include "src/solve/count.h"

#include "models/encode/certificate.h"
#include "src/solve/prove.h"
#include "src/solve/standing.h"
#include "src/solve/symmetry.h"
#include "verify/engines/parts/reach.h"
#include "verify/engines/parts/ways.h"
#include "verify/engines/propose/propose.h"

#include <stdlib.h>

/* Up to this side the DP mends a rough proposal sooner than the proposer could. */
enum { MOST_ROUGH_SIDE = 10 };

gridcert_status gc_settle_board(gc_parts_solver *solver, const gridcert_board *board) {
    const gc_budget *budget = &solver->space.meter.budget;
    gridcert_error *error = solver->space.error;
    if (!gc_is_whole_in_reach(board)) return gc_solver_give_up(solver);
    bool is_narrow = board->length <= MOST_ROUGH_SIDE || board->height <= MOST_ROUGH_SIDE;
    gridcert_placement *proposal = NULL;
    gc_budget_progress(budget, "proposing", 0, 0);
    GC_TRY(gc_propose(board, is_narrow ? GC_EFFORT_QUICK : GC_EFFORT_THOROUGH, budget, &proposal,
                      error));
    gridcert_status status = gc_solver_lay(solver, board, NULL, proposal);
    free(proposal);
    GC_TRY(status);
    GC_TRY(gc_case_improve(solver, solver->root, 0, GC_ANY_EFFORT));
    return gc_bounds_suffice(&solver->root->bounds, 0) ? GRIDCERT_OK : gc_solver_give_up(solver);
}

/* The best board and the bound that a solver has reached, unchecked. Both are empty without a root.
 */
typedef struct findings {
    gc_witness witness;
    gc_bound bound;
} findings;

static gridcert_status take_findings(const gc_parts_solver *solver, const gridcert_board *board,
                                     findings *found) {
    const gc_proof_case *root = solver->root;
    if (!root) return GRIDCERT_OK;
    found->witness.placement = gc_placement_new(board);
    if (!found->witness.placement) return gc_out_of_memory(solver->space.error);
    gc_solver_place(solver, root->bounds.is_x, found->witness.placement);
    found->witness.count = gc_placement_count(found->witness.placement);
    found->bound = (gc_bound){solver->required + root->bounds.upper, GRIDCERT_METHOD_DP,
                              .needs_version_2 = true};
    gc_buffer_puts(&found->bound.proof, "proof parts\n");
    gc_case_write(root, &found->bound.proof);
    return found->bound.proof.failed ? gc_out_of_memory(solver->space.error) : GRIDCERT_OK;
}

static void release_findings(findings *found) {
    gc_witness_release(&found->witness);
    gc_buffer_free(&found->bound.proof);
}

/* Gives `bounds` as much of the findings as the checker confirms within the budget. */
static gridcert_status confirm(const gridcert_board *board, findings *found,
                               const gc_budget *budget, gridcert_tally *bounds,
                               gridcert_error *error) {
    gc_standing standing;
    gridcert_status status = gc_standing_start(&standing, board, budget, error);
    if (!status && found->witness.placement) {
        status = gc_standing_offer(&standing, &found->witness, error);
        if (!status) status = gc_standing_offer_bound(&standing, &found->bound, error);
    }
    bounds->lower = standing.witness.count;
    bounds->upper = gc_standing_bound(&standing)->upper;
    gc_standing_release(&standing);
    return status;
}

gridcert_status gc_check_settled(const gc_parts_solver *solver, const gridcert_board *board) {
    const gc_budget budget = gc_workspace_budget(&solver->space);
    gc_budget_progress(&budget, "checking", 0, 0);
    findings found = {0};
    gridcert_status status = take_findings(solver, board, &found);
    if (!status)
        status = confirm(board, &found, &budget, &(gridcert_tally){0}, solver->space.error);
    release_findings(&found);
    return status;
}

typedef struct board_count {
    const gridcert_board *board;
    unsigned flags;
    const gc_budget *budget;
    gc_parts_solver solver;
    gc_natural boards, classes;
    findings found;
    gridcert_tally *tally;
    gridcert_error *error;
} board_count;

static gridcert_status count_classes(board_count *self) {
    gc_symmetries symmetries;
    GC_TRY(gc_find_symmetries(&self->solver, self->board, &symmetries));
    GC_TRY(gc_count_classes(&self->solver, &symmetries, &self->boards, &self->classes));
    self->tally->symmetries = symmetries.count;
    return gc_natural_digits(&self->classes, self->budget, &self->tally->classes, self->error);
}

static gridcert_status count_all(board_count *self) {
    gc_parts_solver *solver = &self->solver;
    GC_TRY(gc_settle_board(solver, self->board));
    gc_budget_progress(&solver->space.meter.budget, "counting", 0, 0);
    GC_TRY(gc_case_count(solver, solver->root, &self->boards));
    GC_TRY(gc_natural_digits(&self->boards, self->budget, &self->tally->boards, self->error));
    return self->flags & GRIDCERT_COUNT_UP_TO_SYMMETRY ? count_classes(self) : GRIDCERT_OK;
}

static gridcert_status check_count(const board_count *self) {
    gridcert_tally *tally = self->tally;
    tally->lower = tally->upper = self->found.witness.count;
    gc_buffer text = {0};
    gc_write_certificate(&text, &(gc_certificate){.board = self->board,
                                                  .lower = tally->lower,
                                                  .upper = tally->upper,
                                                  .count = tally->boards,
                                                  .placement = self->found.witness.placement,
                                                  .proof = self->found.bound.proof.data,
                                                  .needs_version_2 = true});
    gc_budget_progress(self->budget, "checking", 0, 0);
    gridcert_error reason;
    gridcert_status status =
        text.failed ? gc_out_of_memory(&reason)
                    : gc_check(NULL, text.data, text.size, self->budget, NULL, &reason);
    if (self->flags & GRIDCERT_COUNT_CERTIFICATE)
        tally->certificate = text.data;
    else
        gc_buffer_free(&text);
    if (status == GRIDCERT_WRONG)
        return gc_fail(self->error, GRIDCERT_FAILED, "the checker rejected our own count: %s",
                       reason.message);
    return status ? gc_fail(self->error, status, "%s", reason.message) : GRIDCERT_OK;
}

/* The solver's memory goes back before the checker needs it. */
static gridcert_status count_and_check(board_count *self) {
    gc_solver_start(&self->solver, self->budget, true, self->error);
    self->solver.is_checked = true;
    gridcert_status status = count_all(self);
    if (gc_has_bounds(status) && take_findings(&self->solver, self->board, &self->found))
        status = GRIDCERT_FAILED;
    gc_solver_close(&self->solver);
    if (!status) status = check_count(self);
    if (status != GRIDCERT_UNDECIDED) return status;
    gridcert_error failure;
    status = confirm(self->board, &self->found, self->budget, self->tally, &failure);
    return gc_has_bounds(status) ? GRIDCERT_UNDECIDED
                                 : gc_fail(self->error, status, "%s", failure.message);
}

static void forget_counts(gridcert_tally *tally) {
    free(tally->boards);
    free(tally->classes);
    free(tally->certificate);
    *tally = (gridcert_tally){.lower = tally->lower, .upper = tally->upper};
}

gridcert_status gc_count(const gridcert_board *board, unsigned flags, const gc_budget *budget,
                         gridcert_tally **tally, gridcert_error *error) {
    *tally = NULL;
    if (flags & ~(unsigned)(GRIDCERT_COUNT_UP_TO_SYMMETRY | GRIDCERT_COUNT_CERTIFICATE))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%u has a flag that a count does not", flags);
    board_count self = {.board = board, .flags = flags, .budget = budget, .error = error};
    self.tally = calloc(1, sizeof *self.tally);
    if (!self.tally) return gc_out_of_memory(error);
    gridcert_status status = count_and_check(&self);
    gc_natural_free(&self.boards);
    gc_natural_free(&self.classes);
    release_findings(&self.found);
    if (status) forget_counts(self.tally);
    if (status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED)
        *tally = self.tally;
    else
        free(self.tally);
    return status;
}

gridcert_status gridcert_count(const gridcert_board *board, unsigned flags,
                               const gridcert_options *options, gridcert_tally **tally,
                               gridcert_error *error) {
    const gc_budget budget = gc_budget_start(options);
    return gc_count(board, flags, &budget, tally, error);
}

void gridcert_tally_free(gridcert_tally *tally) {
    if (tally) forget_counts(tally);
    free(tally);
}

int64_t gridcert_tally_lower(const gridcert_tally *tally) {
    return tally->lower;
}

int64_t gridcert_tally_upper(const gridcert_tally *tally) {
    return tally->upper;
}

const char *gridcert_tally_boards(const gridcert_tally *tally) {
    return tally->boards;
}

const char *gridcert_tally_classes(const gridcert_tally *tally) {
    return tally->classes;
}

int gridcert_tally_symmetries(const gridcert_tally *tally) {
    return tally->symmetries;
}

const char *gridcert_tally_certificate(const gridcert_tally *tally) {
    return tally->certificate;
}

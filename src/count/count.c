#include "src/count/count.h"

#include "models/board/bounds.h"
#include "src/count/symmetry.h"
#include "src/propose/propose.h"
#include "src/prove/certificate.h"
#include "src/prove/prove.h"
#include "verify/parts/reach.h"
#include "verify/parts/ways.h"

#include <stdlib.h>

/* Up to this side the DP mends a rough proposal sooner than the proposer could. */
enum { MOST_ROUGH_SIDE = 10 };

gridcert_status gc_settle_board(gc_parts_solver *solver, const gridcert_board *board) {
    const gc_budget *budget = &solver->ledger.meter.budget;
    gridcert_error *error = solver->ledger.error;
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

static gridcert_status write_digits(const mpz_t number, char **digits, gridcert_error *error) {
    enum { DECIMAL = 10, SIGN_AND_END = 2 };
    *digits = malloc(mpz_sizeinbase(number, DECIMAL) + SIGN_AND_END);
    if (!*digits) return gc_out_of_memory(error);
    mpz_get_str(*digits, DECIMAL, number);
    return GRIDCERT_OK;
}

typedef struct board_count {
    const gridcert_board *board;
    unsigned flags;
    gc_parts_solver solver;
    mpz_t boards, classes;
    gc_buffer certificate;
    gridcert_tally *tally;
    gridcert_error *error;
} board_count;

static gridcert_status count_classes(board_count *self) {
    gc_symmetries symmetries;
    GC_TRY(gc_find_symmetries(&self->solver, self->board, &symmetries));
    GC_TRY(gc_count_classes(&self->solver, &symmetries, self->boards, self->classes));
    self->tally->symmetries = symmetries.count;
    return write_digits(self->classes, &self->tally->classes, self->error);
}

static gridcert_status write_certificate(board_count *self) {
    const gc_proof_case *root = self->solver.root;
    gridcert_placement *witness = gc_placement_new(self->board);
    if (!witness) return gc_out_of_memory(self->error);
    gc_solver_place(&self->solver, root->bounds.is_x, witness);
    gc_buffer proof = {0};
    gc_buffer_puts(&proof, "proof parts\n");
    gc_case_write(root, &proof);
    int64_t maximum = gc_placement_count(witness);
    if (!proof.failed)
        gc_write_certificate(&self->certificate, &(gc_certificate){.board = self->board,
                                                                   .lower = maximum,
                                                                   .upper = maximum,
                                                                   .count = self->tally->boards,
                                                                   .placement = witness,
                                                                   .proof = proof.data,
                                                                   .needs_version_2 = true});
    bool failed = proof.failed || self->certificate.failed;
    gc_buffer_free(&proof);
    free(witness);
    return failed ? gc_out_of_memory(self->error) : GRIDCERT_OK;
}

static gridcert_status count_all(board_count *self) {
    gc_parts_solver *solver = &self->solver;
    GC_TRY(gc_settle_board(solver, self->board));
    gc_budget_progress(&solver->ledger.meter.budget, "counting", 0, 0);
    GC_TRY(gc_case_count(solver, solver->root, self->boards));
    GC_TRY(write_digits(self->boards, &self->tally->boards, self->error));
    if (self->flags & GRIDCERT_COUNT_UP_TO_SYMMETRY) GC_TRY(count_classes(self));
    return self->flags & GRIDCERT_COUNT_CERTIFICATE ? write_certificate(self) : GRIDCERT_OK;
}

static gridcert_status check_own(const gc_buffer *certificate, const gc_budget *budget,
                                 gridcert_error *error) {
    gridcert_error reason;
    gc_budget_progress(budget, "checking", 0, 0);
    gridcert_status status =
        gc_check(NULL, certificate->data, certificate->size, budget, NULL, &reason);
    if (status == GRIDCERT_WRONG)
        return gc_fail(error, GRIDCERT_FAILED, "the checker rejected our own count: %s",
                       reason.message);
    return status ? gc_fail(error, status, "%s", reason.message) : GRIDCERT_OK;
}

static void note_bounds(const board_count *self) {
    const gc_proof_case *root = self->solver.root;
    gridcert_tally *tally = self->tally;
    tally->lower = root ? self->solver.required + root->bounds.lower : 0;
    tally->upper = root ? self->solver.required + root->bounds.upper : INT64_MAX;
    if (tally->lower == tally->upper) return;
    int64_t counted = gc_counting_bound(self->board);
    if (counted < tally->upper) tally->upper = counted;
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
    board_count self = {.board = board, .flags = flags, .error = error};
    self.tally = calloc(1, sizeof *self.tally);
    if (!self.tally) return gc_out_of_memory(error);
    gc_solver_start(&self.solver, budget, true, error);
    mpz_inits(self.boards, self.classes, NULL);
    gridcert_status status = count_all(&self);
    mpz_clears(self.boards, self.classes, NULL);
    note_bounds(&self);
    gc_solver_close(&self.solver);
    self.tally->certificate = self.certificate.data;
    if (!status && self.certificate.data) status = check_own(&self.certificate, budget, error);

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

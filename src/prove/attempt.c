#include "src/prove/attempt.h"

#include "models/board/sets.h"
#include "models/support/error.h"
#include "src/prove/certificate.h"
#include "src/prove/prove.h"

#include <math.h>
#include <stdlib.h>

/* A bound that was found in time may still be checked for this long after time is up. */
static const double grace_seconds = 0.5;

static gc_budget checking_budget(const gc_budget *budget, const gc_buffer *proof) {
    /* Without a proof the check is one pass over the witness, and no limit is worth losing it. */
    if (!proof->size) return (gc_budget){.options.memory_limit = UINT32_MAX, .deadline = INFINITY};
    gc_budget extended = *budget;
    bool is_spent = gc_budget_poll(budget, NULL) != GRIDCERT_OK;
    double earliest = gc_now() + grace_seconds;
    if (is_spent) extended.options.cancelled = NULL;
    if (is_spent || extended.deadline < earliest) extended.deadline = earliest;
    return extended;
}

gridcert_status gc_certify(const gridcert_board *board, const gridcert_placement *witness,
                           int64_t upper, const gc_buffer *proof, bool needs_version_2,
                           const gc_budget *budget, gc_buffer *certificate, gridcert_error *error) {
    gc_buffer_free(certificate);
    gc_write_certificate(certificate,
                         &(gc_certificate){.board = board,
                                           .lower = gc_placement_count(witness),
                                           .upper = upper,
                                           .placement = witness,
                                           .proof = proof->size ? proof->data : "proof trivial\n",
                                           .needs_version_2 = needs_version_2});
    gc_budget extended = checking_budget(budget, proof);
    gc_budget_progress(budget, "checking", 0, 0);
    gridcert_error reason;
    gridcert_status status = certificate->failed ? gc_out_of_memory(&reason) : GRIDCERT_OK;
    if (!status)
        status = gc_check(NULL, certificate->data, certificate->size, &extended, NULL, &reason);
    if (!status) return GRIDCERT_OK;
    gc_buffer_free(certificate);
    if (status == GRIDCERT_WRONG)
        return gc_fail(error, GRIDCERT_FAILED, "the checker rejected our own proof: %s",
                       reason.message);
    if (status == GRIDCERT_UNDECIDED) gc_budget_poll(budget, &reason);
    return gc_fail(error, status, "%s", reason.message);
}

static bool belongs_on(const gridcert_board *board, const gridcert_placement *placement) {
    if (placement->length != board->length || placement->height != board->height) return false;
    for (int64_t k = 0; k < board->length * board->height; k++) {
        char given = board->cells ? board->cells[k] : GC_FREE;
        if (placement->cells[k] != given && (given != GC_FREE || placement->cells[k] != GC_X))
            return false;
    }
    return !gc_find_full_set(board, placement->cells, NULL);
}

static gridcert_status confirm(const gc_task *task, gridcert_attempt *attempt,
                               gc_evidence *evidence) {
    const gc_outcome *outcome = &evidence->outcome;
    const gridcert_placement *witness = outcome->better ? outcome->better : task->proposal;
    attempt->lower = gc_placement_count(witness);
    if (!belongs_on(task->board, witness) || outcome->upper < attempt->lower ||
        (!attempt->status && outcome->upper != attempt->lower))
        return gc_fail(&attempt->reason, GRIDCERT_FAILED,
                       "the board and the bound from %s contradict each other",
                       gridcert_method_name(attempt->method));
    bool needs_check = task->want_proof || attempt->method != GRIDCERT_METHOD_DP;
    if (needs_check && !outcome->proof.size && attempt->status) return attempt->status;
    if (needs_check && outcome->upper < INT64_MAX) {
        gridcert_status status = gc_certify(task->board, witness, outcome->upper, &outcome->proof,
                                            outcome->needs_version_2, task->budget,
                                            &evidence->certificate, &attempt->reason);
        if (status) return status;
        attempt->checked = true;
    }
    attempt->upper = outcome->upper;
    return attempt->lower == attempt->upper ? GRIDCERT_OK : GRIDCERT_UNDECIDED;
}

void gc_attempt_run(const gc_task *task, gridcert_attempt *attempt, gc_evidence *evidence) {
    static gc_prover *const provers[] = {[GRIDCERT_METHOD_DP] = gc_prove_dp,
                                         [GRIDCERT_METHOD_SAT] = gc_prove_sat,
                                         [GRIDCERT_METHOD_ILP] = gc_prove_ilp};
    double start = gc_now();
    attempt->upper = INT64_MAX;
    attempt->status = provers[attempt->method](task, &evidence->outcome, &attempt->reason);
    attempt->seconds_proving = gc_now() - start;
    if (evidence->outcome.proof.failed) attempt->status = gc_out_of_memory(&attempt->reason);
    if (attempt->status == GRIDCERT_OK || attempt->status == GRIDCERT_UNDECIDED)
        attempt->status = confirm(task, attempt, evidence);
    if (attempt->checked) attempt->seconds_checking = gc_now() - start - attempt->seconds_proving;
}

void gc_evidence_release(gc_evidence *evidence) {
    free(evidence->outcome.better);
    gc_buffer_free(&evidence->outcome.proof);
    gc_buffer_free(&evidence->certificate);
}

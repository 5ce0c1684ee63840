#include "src/solve/attempt.h"

#include <inttypes.h>

/* What a prover has reported. */
typedef struct findings {
    gc_witness better; /* Its count is the proposal's if it has no placement. */
    gc_bound bound;
} findings;

static gridcert_status run_prover(const gc_task *task, gridcert_attempt *attempt, findings *found) {
    static gc_prover *const provers[] = {[GRIDCERT_METHOD_DP] = gc_prove_dp,
                                         [GRIDCERT_METHOD_SAT] = gc_prove_sat,
                                         [GRIDCERT_METHOD_ILP] = gc_prove_ilp};
    gc_outcome outcome = {0};
    double start = gc_now();
    gridcert_status status = provers[attempt->method](task, &outcome, &attempt->reason);
    attempt->seconds_proving += gc_now() - start;
    found->better.placement = outcome.better;
    found->better.count = gc_placement_count(outcome.better ? outcome.better : task->proposal);
    found->bound = (gc_bound){outcome.upper, attempt->method, outcome.proof,
                              .needs_version_2 = outcome.needs_version_2};
    return outcome.proof.failed ? gc_out_of_memory(&attempt->reason) : status;
}

static gridcert_status compare(const gc_standing *standing, const findings *found, bool is_finished,
                               gridcert_attempt *attempt) {
    const char *name = gridcert_method_name(attempt->method);
    const int64_t lower = found->better.count, upper = found->bound.upper;
    const int64_t best_lower = standing->witness.count;
    const int64_t best_upper = gc_standing_bound(standing)->upper;
    if (upper < lower || (is_finished && upper != lower) || lower > standing->counted.upper)
        return gc_fail(&attempt->reason, GRIDCERT_FAILED,
                       "the board and the bound from %s contradict each other", name);
    if (lower > best_upper || upper < best_lower)
        return gc_fail(&attempt->reason, GRIDCERT_FAILED,
                       "the methods disagree: %s gives %" PRId64 " to %" PRId64 ", against %" PRId64
                       " to %" PRId64,
                       name, lower, upper, best_lower, best_upper);
    return GRIDCERT_OK;
}

static gridcert_status check_bound(gc_standing *standing, const gc_budget *budget,
                                   const gc_bound *bound, gridcert_attempt *attempt) {
    gc_budget_progress(budget, "checking", 0, 0);
    double start = gc_now();
    gridcert_status status = gc_standing_check(standing, NULL, bound, &attempt->reason);
    attempt->seconds_checking += gc_now() - start;
    attempt->checked |= status == GRIDCERT_OK;
    return status;
}

static gridcert_status believe(const gc_task *task, bool needs_check, bool is_finished,
                               findings *found, gc_standing *standing, gridcert_attempt *attempt) {
    GC_TRY(compare(standing, found, is_finished, attempt));
    const int64_t lower = found->better.count, upper = found->bound.upper;
    if (found->better.placement)
        GC_TRY(gc_standing_offer(standing, &found->better, &attempt->reason));
    if (lower > attempt->lower) attempt->lower = lower;

    /* A finished proof is checked even if it adds nothing, since methods may be compared. */
    if (!is_finished && upper >= gc_standing_bound(standing)->upper) return GRIDCERT_UNDECIDED;
    if (!found->bound.proof.size)
        return is_finished ? gc_fail(&attempt->reason, GRIDCERT_FAILED, "%s wrote no proof",
                                     gridcert_method_name(attempt->method))
                           : GRIDCERT_UNDECIDED;
    if (needs_check) GC_TRY(check_bound(standing, task->budget, &found->bound, attempt));
    if (upper < attempt->upper) attempt->upper = upper;
    gc_standing_take_bound(standing, &found->bound);
    return lower == upper ? GRIDCERT_OK : GRIDCERT_UNDECIDED;
}

gridcert_status gc_attempt_run(const gc_task *task, bool needs_check, gc_standing *standing,
                               gridcert_attempt *attempt) {
    findings found = {0};
    gridcert_status status = run_prover(task, attempt, &found);
    if (gc_has_bounds(status))
        status = believe(task, needs_check, status == GRIDCERT_OK, &found, standing, attempt);
    gc_witness_release(&found.better);
    gc_buffer_free(&found.bound.proof);
    attempt->status = status;
    return status;
}

#include "verify/prover.h"

#include "models/support/error.h"

gridcert_status gc_prove_profile(const gc_task *task, gc_outcome *outcome, gridcert_error *error) {
    (void)task;
    outcome->upper = INT64_MAX;
    return gc_fail(error, GRIDCERT_UNDECIDED, "this build has no profile prover");
}

#include "verify/prover.h"

gridcert_status gc_prove_dp(const gc_task *task, gc_outcome *outcome, gridcert_error *error) {
    return gc_prove_profile(task, outcome, error);
}

/* Running one prover, and believing no more of it than can be confirmed. */
#ifndef GC_ATTEMPT_H
#define GC_ATTEMPT_H

#include "verify/prover.h"

#include <gridcert/prove.h>

/** What an attempt leaves. It starts as all zeros. */
typedef struct gc_evidence {
    gc_outcome outcome;
    gc_buffer certificate; /**< Of the attempt's own bounds, if they were checked. */
} gc_evidence;

/** Runs the prover of `attempt->method` and fills in the rest of `attempt`. Its `upper` is
 *  INT64_MAX if the prover established none. */
void gc_attempt_run(const gc_task *task, gridcert_attempt *attempt, gc_evidence *evidence);

void gc_evidence_release(gc_evidence *evidence);

/** Writes a certificate of ours and has it checked. Rejection is GRIDCERT_FAILED. */
gridcert_status gc_certify(const gridcert_board *board, const gridcert_placement *witness,
                           int64_t upper, const gc_buffer *proof, bool needs_version_2,
                           const gc_budget *budget, gc_buffer *certificate, gridcert_error *error);

#endif

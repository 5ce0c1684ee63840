/* The text that lets the checker repeat a sweep. docs/certificates.md has the format. */
#ifndef GC_SWEEP_PROOF_H
#define GC_SWEEP_PROOF_H

#include "models/base/buffer.h"
#include "verify/engines/sweep/cover.h"
#include "verify/engines/sweep/suffixes.h"

/** All zeros is no proof. */
typedef struct gc_sweep_proof {
    const int32_t *order;
    int64_t bound;
    double seconds; /**< Roughly what its check will take. */
    gc_buffer text;
} gc_sweep_proof;

/** Roughly what the checker takes for a cover, and a sweep of so many steps. */
double gc_checking_seconds(const gc_cover *cover, uint64_t steps);

/** The same for the steps alone, with so many nodes in a state. */
double gc_stepping_seconds(int32_t places, uint64_t steps);

/** Roughly the memory that the checker takes for a cover, and for each state of a sweep over it. */
uint64_t gc_checking_bytes(const gc_cover *cover);
uint64_t gc_checking_bytes_per_state(const gc_cover *cover);

/** Replaces `proof` by that of `bound` under the cover's present weights. */
bool gc_sweep_proof_set(gc_sweep_proof *proof, const gc_cover *cover, int64_t bound,
                        double seconds);

/** The same for the maxima of all suffixes. */
bool gc_sweep_proof_of_suffixes(gc_sweep_proof *proof, const gc_suffixes *suffixes, double seconds);

void gc_sweep_proof_clear(gc_sweep_proof *proof);

#endif

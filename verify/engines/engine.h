/* The one interface of the provers. */
#ifndef GC_PROVER_H
#define GC_PROVER_H

#include "models/base/budget.h"
#include "models/base/buffer.h"
#include "models/puzzle/board.h"
#include "verify/engines/work.h"

typedef enum gc_effort {
    GC_EFFORT_QUICK,   /**< Well under a millisecond on a small board. */
    GC_EFFORT_THOROUGH /**< Well under a second. */
} gc_effort;

/** Finds a legal placement, which the caller frees. When the budget runs out it returns the best
 *  so far, with GRIDCERT_OK. */
typedef gridcert_status gc_proposer(const gridcert_board *board, gc_effort effort,
                                    const gc_budget *budget, gridcert_placement **placement,
                                    gridcert_error *error);

/** Lemmas already proven, shared between the proofs of one table. */
typedef struct gc_lemma_cache gc_lemma_cache;

typedef struct gc_task {
    const gridcert_board *board;
    const gridcert_placement *proposal; /**< Legal, but not always optimal. */
    gc_proposer *propose;               /**< For the smaller boards of lemmas. */
    const gc_budget *budget;
    gc_lemma_cache *lemmas; /**< May be NULL. It changes the time taken, never the proof. */

    gc_work *work;   /**< Where the DP keeps its cases. May be NULL. */
    uint64_t effort; /**< The most work, in steps of about a nanosecond; 0 for no limit. */
} gc_task;

/** The caller starts it as all zeros, and frees `better` and `proof` whatever the status. */
typedef struct gc_outcome {
    gridcert_placement *better; /**< A placement that beats the proposal, or NULL. */
    /** A bound on the maximum; INT64_MAX if none was found. From SAT and ILP it means nothing
     *  until the checker has confirmed `proof`. */
    int64_t upper;
    gc_buffer proof; /**< A certificate's proof of `upper`, from its `proof` line on; or empty. */
    bool needs_version_2; /**< Whether `proof` has words that version 1 does not. */
} gc_outcome;

/** GRIDCERT_OK: `upper` is the count of `better`, or else of the proposal.
 *  GRIDCERT_UNDECIDED: the board is past the prover's reach or the budget; `error` says which. */
typedef gridcert_status gc_prover(const gc_task *task, gc_outcome *outcome, gridcert_error *error);

gc_prover gc_prove_sat;
gc_prover gc_prove_ilp;

/** Rectangles with run 3 go to the tuned code, all else to gc_prove_parts. */
gc_prover gc_prove_dp;

/** The DP for any puzzle: docs/parts.md. */
gc_prover gc_prove_parts;

/** NULL if there is no memory. A cache may be used by several threads at once. */
gc_lemma_cache *gc_lemma_cache_new(void);
void gc_lemma_cache_free(gc_lemma_cache *cache);

#endif

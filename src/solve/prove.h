/* Proving and checking for callers inside the library, which share a budget between boards. */
#ifndef GC_PROVE_H
#define GC_PROVE_H

#include "verify/check/check.h"
#include "verify/engines/engine.h"

#include <gridcert/prove.h>

/** All zeros gives the defaults, and so does a NULL pointer. It borrows all that it points to. */
struct gridcert_settings {
    const gridcert_placement *start; /**< A board that the caller has already. */
    gc_lemma_cache *lemmas;
    /** If given, a long board is first tried on the exact strip of its width, which it keeps. */
    struct gc_strip_cache *strips;
    /** Where the DP keeps its cases. With more than one shard, no other prover is tried. */
    gc_work *work;
    /** With GRIDCERT_METHOD_AUTO or _DP: the most work, in steps of about a nanosecond, that the DP
     *  may take. No other prover, and only the quick proposer, is then tried. 0 for no limit. */
    uint64_t effort;
    /** If given, it gets the witness when that is a stretch, and the caller frees `stored`. It is
     *  left as it is otherwise, and by a mere look-up in a theorem. */
    struct gc_stretch *stretch;
    bool wants_placement; /**< Even for GRIDCERT_GOAL_VALUE from a theorem, but for run 3's. */
};

/** The method is the budget's. The certificate's proof rule follows from `result->method`:
 *  `trivial` for GRIDCERT_METHOD_AUTO; `dp` or `parts` for _DP; `theorem` or `pieces` for _THEOREM.
 */
gridcert_status gc_prove(const gridcert_board *board, gridcert_goal goal, const gc_budget *budget,
                         const gridcert_settings *settings, gridcert_result *result,
                         gridcert_error *error);

/** A gc_prover for a board whose proof will be nested in another. It chooses among the provers as
 *  GRIDCERT_METHOD_AUTO does, but asks no theorem, runs no proposer and has nothing checked. */
gridcert_status gc_prove_piece(const gridcert_board *board, const gridcert_placement *proposal,
                               const gc_budget *budget, gc_outcome *outcome, gridcert_error *error);

/** The bounds that need no search, with their certificate. For a rectangle the time does
 *  not depend on its size. The board must have a legal placement.
 *  The status and `result` are as from gc_prove. */
gridcert_status gc_prove_plainly(const gridcert_board *board, const gc_budget *budget,
                                 gridcert_result *result, gridcert_error *error);

/** Runs the checker on `request`, whose limits, `stop`, `find_theorem` and `context` it sets.
 *  A stored theorem that is cited is taken as proven; the tests verify each.
 *  GRIDCERT_WRONG if the certificate is rejected, GRIDCERT_BAD_INPUT if the request did not want
 *  it, and GRIDCERT_UNDECIDED if a limit came first. On GRIDCERT_OK, release `report`. */
gridcert_status gc_check_with(check_request request, const gc_budget *budget, check_report *report,
                              gridcert_error *error);

/** gridcert_check within a budget. */
gridcert_status gc_check(gridcert_checker *checker, const char *text, size_t size,
                         const gc_budget *budget, gridcert_claim *claim, gridcert_error *error);

#endif

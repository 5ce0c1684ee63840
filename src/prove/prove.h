/* gridcert_prove for callers inside the library, which share a budget and lemmas between boards. */
#ifndef GC_PROVE_H
#define GC_PROVE_H

#include "verify/prover.h"

#include <gridcert/prove.h>

/** The method is the budget's. `lemmas` may be NULL. */
gridcert_status gc_prove(const gridcert_board *board, gridcert_goal goal, const gc_budget *budget,
                         gc_lemma_cache *lemmas, gridcert_result *result, gridcert_error *error);

/** gridcert_check within a budget. */
gridcert_status gc_check(gridcert_checker *checker, const char *text, size_t size,
                         const gc_budget *budget, gridcert_claim *claim, gridcert_error *error);

/** The same, writing a shape or a theorem's formula to `comments` as `c` lines. */
gridcert_status gc_check_aloud(gridcert_checker *checker, const char *text, size_t size,
                               const gc_budget *budget, FILE *comments, gridcert_claim *claim,
                               gridcert_error *error);

#endif

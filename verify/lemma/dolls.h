/* The Russian-doll frame of the SAT and ILP provers: parts of a board are settled first, by the
 * same solver, and their maxima then bound the whole. */
#ifndef GC_LEMMA_DOLLS_H
#define GC_LEMMA_DOLLS_H

#include "verify/lemma/step.h"
#include "verify/prover.h"

typedef struct gc_dolls gc_dolls;

/** What a solver supplies. Both functions are given a step that cites the lemmas on its board's
 *  halves, their halves and so on, in the order that gc_cnf_build takes, and write its refutation.
 */
typedef struct gc_solver {
    gridcert_method method;
    const char *name;
    /** `step->most` is the count of `best`. Raises both until the bound holds. */
    gridcert_status (*settle)(const gc_dolls *dolls, gc_step *step, gridcert_placement *best,
                              gridcert_error *error);
    /** `step->most` is what the citations add up to. Does no search and heeds no limit. */
    gridcert_status (*add_up)(gc_step *step, gridcert_error *error);
} gc_solver;

struct gc_dolls {
    const gc_solver *solver;
    gc_proposer *propose;
    const gc_budget *budget;
    gc_lemma_cache *cache;
};

/** A gc_prover. Out of budget, it still proves the bound that its lemmas so far add up to. */
gridcert_status gc_dolls_prove(const gc_solver *solver, const gc_task *task, gc_outcome *outcome,
                               gridcert_error *error);

/** Finds or proves the lemma on `area` of `board`. */
gridcert_status gc_dolls_cite(const gc_dolls *dolls, const gridcert_board *board, gc_area area,
                              gc_citation *citation, gridcert_error *error);

/** Adds an X wherever it makes no run, and sets `step->most` to the count. */
void gc_dolls_adopt(gc_step *step, gridcert_placement *best);

#endif

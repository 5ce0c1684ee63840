/* Turning a solver's learned clauses into a short LRAT proof. Nothing here is trusted. */
#ifndef GC_SAT_LRAT_H
#define GC_SAT_LRAT_H

#include "models/encode/cnf.h"
#include "verify/engines/sat/feed.h"

/** `learned` gives lines of DIMACS, each implied by unit propagation, that refute `cnf`. Appends
 *  those that the empty clause rests on to `proof`, numbered on from the formula's, with hints.
 *  If the feed is abandoned it returns early, and neither the status nor `proof` means anything. */
gridcert_status gc_lrat_from_rup(const gc_cnf *cnf, gc_feed *learned, const gc_budget *budget,
                                 gc_buffer *proof, gridcert_error *error);

#endif

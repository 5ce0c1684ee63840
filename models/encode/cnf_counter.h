/* The clauses of one constraint, as docs/proof-rules.md lists them. */
#ifndef GC_CNF_COUNTER_H
#define GC_CNF_COUNTER_H

#include "models/encode/cnf.h"

/** A constraint that bars 0 alone is one clause. Any other also gets a counter, with new variables
 *  for those partial sums that can be reached and leave it open. For an inequality, unit
 *  propagation then finds each literal that is forced. */
gridcert_status gc_cnf_add_constraint(gc_cnf *cnf, const gc_system *system, int32_t constraint,
                                      const gc_budget *budget, gridcert_error *error);

#endif

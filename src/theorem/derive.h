/* Deriving a theorem from nothing. docs/formulas.md describes the method. */
#ifndef GC_DERIVE_H
#define GC_DERIVE_H

#include "verify/engines/engine.h"

#include <gridcert/theorem.h>

/** gridcert_theorem_find within a budget. GC_EFFORT_QUICK keeps to small strips and the cuts into
 *  them: a second or so of counted work. */
gridcert_status gc_theorem_derive(const gridcert_rule *rule, int64_t height, const char *work,
                                  gc_effort effort, const gc_budget *budget,
                                  gridcert_theorem **theorem, gridcert_error *error);

/** The theorem of run 3, by its own method. `*theorem` is NULL on failure. */
gridcert_status gc_derive_classic(const gc_budget *budget, gridcert_theorem **theorem,
                                  gridcert_error *error);

#endif

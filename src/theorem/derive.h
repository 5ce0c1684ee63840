/* Deriving a theorem from nothing. docs/theorems.md describes the method. */
#ifndef GC_DERIVE_H
#define GC_DERIVE_H

#include "verify/engines/repair/effort.h"

#include <gridcert/theorem.h>

/** gridcert_theorem_find within a budget. GC_QUICK keeps to small strips and the cuts into
 *  them: a second or so of counted work. */
gridcert_status gc_theorem_derive(const gridcert_rule *rule, int64_t boards, const char *work,
                                  gc_thoroughness effort, const gc_budget *budget,
                                  gridcert_theorem **theorem, gridcert_error *error);

#endif

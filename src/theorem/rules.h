/* The rules that a theorem can be about. */
#ifndef GC_THEOREM_RULES_H
#define GC_THEOREM_RULES_H

#include "models/puzzle/normal.h"

/** The largest rectangle under a rule, and its normal form. It must not be moved. */
typedef struct gc_theorem_subject {
    gridcert_rule *hexagonal; /**< The rule, if triangles have made it that; or else NULL. */
    gridcert_board board;
    gc_normal normal;
} gc_theorem_subject;

/** `boards` is as for gridcert_theorem_find. GRIDCERT_BAD_INPUT if there can be no such theorem.
 * Close it whatever the status. */
gridcert_status gc_theorem_subject_open(gc_theorem_subject *self, const gridcert_rule *rule,
                                        int64_t boards, gridcert_error *error);

void gc_theorem_subject_close(gc_theorem_subject *self);

#endif

/* Deriving the theorem, or a part of it, from nothing. */
#ifndef GC_DERIVE_RUN3_H
#define GC_DERIVE_RUN3_H

#include "models/base/budget.h"
#include "models/base/buffer.h"
#include "models/puzzle/rule.h"

static inline bool gc_has_ring_proof(const gridcert_rule *rule) {
    return rule->run == 3;
}

/** Appends an unchecked certificate for the boards whose shorter side is from `least`, which is at
 *  most GC_RING_LEAST, to `most`. */
gridcert_status gc_run3_theorem_write(int least, int most, const gc_budget *budget, gc_buffer *text,
                                      gridcert_error *error);

#endif

/* Short formulas for values that repeat with a period. The checker confirms those that a claim
 * states. */
#ifndef GC_DERIVE_FORMULAS_H
#define GC_DERIVE_FORMULAS_H

#include "src/theorem/draft.h"

/** Appends the `formula` and the `sequence` of a draft that has wide boards, if they are short. */
void gc_write_formulas(const gc_theorem_draft *draft, gc_buffer *text);

#endif

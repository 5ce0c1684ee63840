/* What to tell of a derivation that has closed no formula. */
#ifndef GC_DERIVE_OUTLOOK_H
#define GC_DERIVE_OUTLOOK_H

#include "src/theorem/draft.h"

#include <gridcert/theorem.h>

/** Appends lines that start with `c`. `proven` is the part of the draft that the checker has
 * verified, and `causes` are those of the stop. */
void gc_write_outlook(const gc_theorem_draft *draft, const gridcert_theorem *proven,
                      const gc_causes *causes, gc_buffer *text);

#endif

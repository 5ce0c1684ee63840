/* Deriving the theorem, or a part of it, from nothing. */
#ifndef GC_DERIVE_CLASSIC_H
#define GC_DERIVE_CLASSIC_H

#include "models/base/budget.h"
#include "models/base/buffer.h"

/** Appends an unchecked certificate for the boards whose shorter side is from `least`, which is at
 *  most GC_RING_LEAST, to `most`. */
gridcert_status gc_classic_theorem_write(int least, int most, const gc_budget *budget,
                                         gc_buffer *text, gridcert_error *error);

#endif

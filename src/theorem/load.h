/* Making a theorem's handle from its certificate. */
#ifndef GC_DERIVE_LOAD_H
#define GC_DERIVE_LOAD_H

#include "models/base/budget.h"
#include "models/base/buffer.h"

#include <gridcert/theorem.h>

/** gridcert_theorem_load within a budget. It takes over `text`, and leaves it empty. */
gridcert_status gc_theorem_take(gc_buffer *text, const gc_budget *budget,
                                gridcert_theorem **theorem, gridcert_error *error);

#endif

/* Asking the checker which cases some bands, or a ring, leave open. Their sweeps need no search, so
 * the checker's are the only ones. */
#ifndef GC_DERIVE_PROBE_H
#define GC_DERIVE_PROBE_H

#include "src/theorem/draft.h"

/** A case, and the Xs that its bound allows: more than its board has. */
typedef struct gc_shortfall {
    int64_t length, height, most;
} gc_shortfall;

typedef GC_ARRAY(gc_shortfall) gc_shortfalls;

/** Checks a theorem about `part` alone, as gc_write_alone has it. It sets `open`, whose items the
 * caller frees, to the cases that it leaves open, the largest first. */
gridcert_status gc_probe(const gc_theorem_draft *draft, const gc_wide *part, gc_shortfalls *open,
                         gridcert_error *error);

/** Searches for a board that meets a shortfall, with the steps of `size`. */
gridcert_status gc_mend(gc_theorem_draft *draft, gc_case_size size, int64_t most,
                        bool *has_improved, gridcert_error *error);

#endif

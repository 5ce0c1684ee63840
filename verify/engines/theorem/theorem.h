/* What the rest of the library asks of theorems. include/gridcert/theorem.h has the other calls. */
#ifndef GC_THEOREM_H
#define GC_THEOREM_H

#include "models/base/budget.h"
#include "models/puzzle/stretch.h"
#include "verify/check/check.h"

#include <gridcert/theorem.h>

/** The stored theorem with this SHA-256; NULL if there is none. */
const gridcert_theorem *gc_theorem_stored_as(const char *sha256);

/** What it says, in the form that a check_request's `find_theorem` gives. */
const check_theorem *gc_theorem_statement(const gridcert_theorem *theorem);

/** Sets `board` to a stretch that reaches an optimal board of this size. The caller frees
 *  `board->stored`. It fails as gridcert_theorem_maximum does. */
gridcert_status gc_theorem_board(const gridcert_theorem *theorem, int64_t length, int64_t height,
                                 gc_stretch *board, gridcert_error *error);

/** What is known of one rectangle of any size. All zeros holds nothing. */
typedef struct gc_giant {
    int64_t lower, upper;
    gc_stretch board; /**< It reaches the rectangle, with `lower` Xs. */
    /** A proof of `upper`, from the word `proof` on. It needs version 2 and cites no file. Empty if
     *  `theorem` has no proof that can be taken apart, as that of run 3 has not. */
    gc_buffer proof;
} gc_giant;

/** Bounds a plain rectangle of the plane, in a time that does not grow with its sides.
 *
 *  If `theorem`, which is for the board's rule or is NULL, covers the size, both bounds are its
 *  value. If not, and the board is narrow enough, the strip of its width gives the value. Or else
 *  the best crystal bounds it from below, and cuts into the best slabs from above.
 *
 *  GRIDCERT_OK if the bounds meet, and GRIDCERT_UNDECIDED if not. When the budget runs out they are
 *  the best so far. Nothing here is checked. Release `giant` whatever the status. */
gridcert_status gc_giant_solve(const gridcert_board *rectangle, const gridcert_theorem *theorem,
                               const gc_budget *budget, gc_giant *giant, gridcert_error *error);

/** The exact strips of one rule, each solved once for all the boards of its width. Threads may
 * share one. NULL if there is no memory. */
typedef struct gc_strip_cache gc_strip_cache;
gc_strip_cache *gc_strip_cache_new(void);
void gc_strip_cache_free(gc_strip_cache *cache);

/** gc_giant_solve for a gc_is_long_strip, by its own strip alone. If that is not quick to solve,
 *  `giant` is left with no board and no proof. */
gridcert_status gc_giant_solve_strip(const gridcert_board *rectangle, gc_strip_cache *cache,
                                     const gc_budget *budget, gc_giant *giant,
                                     gridcert_error *error);

void gc_giant_release(gc_giant *giant);

/** Whether this is a plain rectangle of the plane, so long and narrow that gc_giant_solve is likely
 *  to settle it sooner than a prover would. Constant time. */
bool gc_is_long_strip(const gridcert_board *board);

#endif

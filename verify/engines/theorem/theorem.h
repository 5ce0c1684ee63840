/* What the rest of the library asks of theorems. include/gridcert/theorem.h has the other calls. */
#ifndef GC_THEOREM_H
#define GC_THEOREM_H

#include "models/base/budget.h"
#include "models/encode/certificate.h"
#include "verify/check/check.h"

#include <gridcert/theorem.h>

/** The stored theorem with this SHA-256; NULL if there is none. */
const gridcert_theorem *gc_theorem_stored_as(const char *sha256);

/** Sets `board` to a stretch that reaches an optimal board of this size. The caller frees
 *  `board->stored`. It fails as gridcert_theorem_maximum does. */
gridcert_status gc_theorem_board(const gridcert_theorem *theorem, int64_t length, int64_t height,
                                 gc_stretch *board, gridcert_error *error);

/** The theorem's value for a plain rectangle of this size; negative if it has none, or is NULL. */
int64_t gc_theorem_value(const gridcert_theorem *theorem, int64_t length, int64_t height);

/** Whether it gives the board's maximum. Constant time. It may be NULL. */
static inline bool gc_theorem_covers(const gridcert_theorem *theorem, const gridcert_board *board) {
    return gc_is_plain(board) && gc_theorem_value(theorem, board->length, board->height) >= 0;
}

/** Whether a board may need only some of its proof. That of run 3 is one argument for all sizes. */
bool gc_theorem_has_lemmas(const gridcert_theorem *theorem);

/** Whether the board has a stored theorem with no such lemmas, so that its certificate only cites
 *  that. */
bool gc_is_cited_whole(const gridcert_board *board);

/** Sets an empty `bound` to the theorem's value for the board's rectangle, and cites the theorem.
 */
void gc_cite_theorem(const gridcert_theorem *theorem, const gridcert_board *board, gc_bound *bound);

/** The same with just the lemmas that the board needs. It stays empty if there are none. */
gridcert_status gc_excerpt_theorem(const gridcert_theorem *theorem, const gridcert_board *board,
                                   gc_bound *bound, gridcert_error *error);

#endif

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

/** The theorem in the terms of `rule`, whatever its boards; NULL if it is about another. */
const gridcert_theorem *gc_theorem_about(const gridcert_theorem *theorem,
                                         const gridcert_rule *rule);

/** The theorem about the rule of a board in normal form, or else about its patterns. It is `given`,
 * or a stored one if that is NULL. NULL if there is none. */
const gridcert_theorem *gc_theorem_of_board(const gridcert_board *board,
                                            const gridcert_theorem *given);

/** The theorem's Xs in normal form, for its board of this size; negative if it has none, or is
 * NULL. */
int64_t gc_theorem_value(const gridcert_theorem *theorem, int64_t length, int64_t height);

/** The same in the terms of its goal; or GRIDCERT_NO_VALUE. */
int64_t gc_theorem_optimum(const gridcert_theorem *theorem, int64_t length, int64_t height);

/** Whether one that is about the board's rule gives its maximum. Constant time. It may be NULL. */
bool gc_theorem_covers(const gridcert_theorem *theorem, const gridcert_board *board);

/** Whether it is about rectangles under the board's patterns, so that its values and lemmas may be
 * steps in a proof. It may be NULL. */
bool gc_theorem_bounds(const gridcert_theorem *theorem, const gridcert_board *board);

/** Whether a board may need only some of its proof. That of run 3 is one argument for all sizes. */
bool gc_theorem_has_lemmas(const gridcert_theorem *theorem);

/** Whether a search of the board takes a second or so, and a check of this stored theorem far
 * longer. It may be NULL. */
bool gc_theorem_outweighs(const gridcert_theorem *theorem, const gridcert_board *board);

/** Whether the board has a stored theorem with no such lemmas, so that its certificate only cites
 *  that. */
bool gc_is_cited_whole(const gridcert_board *board);

/** Sets an empty `bound` to the theorem's value for the board or its rectangle, and cites the
 * theorem. */
void gc_cite_theorem(const gridcert_theorem *theorem, const gridcert_board *board, gc_bound *bound);

/** The same with just the lemmas that the board needs. It stays empty if there are none. */
gridcert_status gc_excerpt_theorem(const gridcert_theorem *theorem, const gridcert_board *board,
                                   gc_bound *bound, gridcert_error *error);

#endif

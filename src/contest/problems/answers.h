/* Proven values and boards of Max-X rectangles: from a theorem, or else one certificate each. */
#ifndef GC_ANSWERS_H
#define GC_ANSWERS_H

#include "models/base/array.h"
#include "models/base/budget.h"
#include "models/puzzle/rule.h"

#include <gridcert/prove.h>
#include <gridcert/theorem.h>

typedef struct gc_proven_board {
    gridcert_board *board;
    gridcert_result result; /**< With its certificate. */
} gc_proven_board;

/** The caller sets the first five members, which it lends, and the rest to zero. */
typedef struct gc_answers {
    const gridcert_rule *rule;
    gridcert_wrap wrap;
    gc_budget *budget;               /**< It is told of the certificates that are held. */
    uint64_t effort;                 /**< Multiplies the counted work for each board. */
    const gridcert_theorem *theorem; /**< It settles every rectangle; or NULL. */

    gridcert_theorem *derived;
    /** Where boards may be transposed, only those whose length is at least their height. */
    GC_ARRAY(gc_proven_board) proven;
} gc_answers;

/** Sets `theorem`, if it is NULL, to the stored one or to one that is quick to derive. A general
 *  rule has none. */
gridcert_status gc_answers_find_theorem(gc_answers *answers, gridcert_error *error);

/** The least side from which every rectangle has a legal board. Under a general rule it is 1, since
 *  those with none may be anywhere. */
gridcert_status gc_answers_least_side(const gc_answers *answers, int64_t *side,
                                      gridcert_error *error);

/** Proves every rectangle with sides from `least` to `*side`, and lowers that to the last side for
 *  which the effort sufficed. Any other stop is GRIDCERT_UNDECIDED. */
gridcert_status gc_answers_reach(gc_answers *answers, int64_t least, int64_t *side,
                                 gridcert_error *error);

bool gc_answers_are_transposable(const gc_answers *answers);

/** The most rows or columns of a pattern, of a tile, or of one step of a statement. */
int gc_answers_span(const gc_answers *answers);

/** The optimum in the goal's own terms, or GRIDCERT_NO_VALUE if no board is legal. Without a
 * theorem it proves the board, once, and may be GRIDCERT_UNDECIDED. */
gridcert_status gc_answers_value(gc_answers *answers, int64_t length, int64_t height,
                                 int64_t *value, gridcert_error *error);

/** The rule's goal. A table holds numbers of Xs; so with several pieces or tiles this is a
 * stand-in, under which each value is that of some number of Xs. */
gc_goal gc_answers_goal(const gc_answers *answers);

/** The Xs of a board that has this value, or GC_NO_BOARD. 0 if all boards have the same value. */
int64_t gc_answers_xs(const gc_answers *answers, int64_t cells, int64_t value);

/** A window of an optimal board, which must exist, and which the caller frees. With `is_transposed`
 * the board is the transpose of one that is optimal for `height` by `length`. */
gridcert_status gc_answers_window(gc_answers *answers, int64_t length, int64_t height,
                                  bool is_transposed, gridcert_window window,
                                  gridcert_placement **part, gridcert_error *error);

/** Leaves all zeros. */
void gc_answers_release(gc_answers *answers);

#endif

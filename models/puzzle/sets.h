/* The forbidden sets of a board: the cells that may not all hold an X.  Under a pattern with `_`, a
 * set is the cells whose contents it asks about. */
#ifndef GC_SETS_H
#define GC_SETS_H

#include "models/base/budget.h"
#include "models/puzzle/board.h"

#include <gridcert/board.h>

typedef struct gc_set {
    int size;                                  /**< 0 only if the board has no legal placement. */
    int64_t cells[GRIDCERT_MAX_PATTERN_MARKS]; /**< Flat indices, rising. */
} gc_set;

/** The set of the copy of `pattern` whose anchor lies at (`row`, `column`), which wrap as the board
 *  does. False if that copy does not count. */
bool gc_set_at(const gridcert_board *board, const gc_pattern *pattern, int64_t row, int64_t column,
               gc_set *set);

/** A walk over every forbidden set: by the cell of its anchor in reading order, and then by
 * pattern. The certificate format fixes this order. A set that two copies give comes twice.
 *
 *      for (gc_sets sets = {.board = board}; gc_sets_next(&sets);) use(sets.set.cells[0]); */
typedef struct gc_sets {
    const gridcert_board *board;
    int64_t row, column;       /**< Of the anchor. */
    const gc_pattern *pattern; /**< NULL before the first set. */
    gc_set set;
} gc_sets;

bool gc_sets_next(gc_sets *sets);

/** GRIDCERT_WRONG, with no message, if a copy of a pattern matches `cells`, which are the board's,
 * row by row; `full` is then the first. `budget` may be NULL, for no limit, and so may `full`. */
gridcert_status gc_check_patterns(const gridcert_board *board, const char *cells,
                                  const gc_budget *budget, gc_sets *full, gridcert_error *error);

/** The same if a copy matches one or more of a shape's fixed cells, and no free one. */
gridcert_status gc_check_fixed_cells(const gridcert_board *shape, const gc_budget *budget,
                                     gc_sets *full, gridcert_error *error);

/** Whether a copy of a pattern has no cell in its set, on a rectangle of any size. */
bool gc_has_empty_set(const gridcert_board *rectangle);

/** The set that `at` has reached, which must be a run on a plane. */
gridcert_run gc_set_as_run(const gc_sets *at);

#endif

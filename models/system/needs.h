/* The bound on a general board that needs no search. This is the checker's rule `trivial`. */
#ifndef GC_NEEDS_H
#define GC_NEEDS_H

#include "models/base/budget.h"
#include "models/puzzle/board.h"

typedef struct gc_needs {
    int64_t bound; /**< The cells, less the blanks that are needed; or with a depth, the ceiling; or
                      GC_NO_BOARD. */
    bool is_broken; /**< Whether no placement can meet some one constraint. */
    /** From this constraint on, numbered from 1, each is taken that needs blanks and meets none
     * taken before. 0 if none is. */
    int64_t first;
} gc_needs;

/** Tries each place where a kind of constraint begins, such as a slider's next direction. On a
 * large board it only looks for a broken constraint. `needs` is true whatever the status. */
gridcert_status gc_pack_needs(const gridcert_board *board, const gc_budget *budget, gc_needs *needs,
                              gridcert_error *error);

#endif

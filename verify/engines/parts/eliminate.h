/* Settling a system along an elimination tree, with a dense table for each site.
 *
 * A site's table gives, for each filling of its scope, the most that the site and those below it
 * can be worth. Bit k of an entry's index is the k-th rank of the scope. */
#ifndef GC_ELIMINATE_H
#define GC_ELIMINATE_H

#include "models/base/natural.h"
#include "verify/engines/parts/tree.h"

/** For each entry of each table, which of an X and no X reach the most. The workspace's memory. */
typedef struct gc_choices {
    const gc_system *system;
    const gc_tree *tree;
    uint64_t *starts; /**< By rank: the number of its first entry. */
    uint8_t *pairs;   /**< Two bits an entry. */
    int64_t
        most; /**< The maximum. If that is GC_NO_BOARD, there is no filling to write or count. */
} gc_choices;

/** The memory that gc_eliminate takes. */
uint64_t gc_elimination_bytes(const gc_system *system, const gc_tree *tree);

/** Borrows `system` and `tree`. */
gridcert_status gc_eliminate(gc_workspace *space, const gc_system *system, const gc_tree *tree,
                             gc_choices *choices);

void gc_choices_release(gc_workspace *space, gc_choices *choices);

/** Writes the first optimal filling, by site. */
void gc_choices_first(const gc_choices *choices, bool *is_x);

/** Turns an optimal filling into the next. False, with nothing changed, if it is the last. */
bool gc_choices_next(const gc_choices *choices, bool *is_x);

/** The number of optimal fillings. */
gridcert_status gc_choices_count(gc_workspace *space, const gc_choices *choices, gc_natural *count);

#endif

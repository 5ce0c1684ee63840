/* An elimination tree: an order of the sites, and what the table of each depends on. */
#ifndef GC_TREE_H
#define GC_TREE_H

#include "models/system/lay.h"

/** No scope is larger. The checker has the same limit. */
enum { GC_TREE_MOST_WIDTH = 22, GC_TREE_NONE = -1 };

/** A site's rank is its place in the order. Its scope is the later ranks that share a constraint
 * with it or with a rank below it in the tree, and its parent is the first of them. */
typedef struct gc_tree {
    int32_t *order;                      /**< By rank. NULL if no narrow tree was found. */
    int32_t *ranks;                      /**< By site. */
    int32_t *scope_starts, *scopes;      /**< By rank, rising. */
    int32_t *first_child, *next_sibling; /**< By rank; lists end in GC_TREE_NONE. */
    int32_t *first_constraint,
        *next_constraint;  /**< The constraints of which a rank is the first. */
    int32_t width;         /**< Of the largest scope. */
    uint64_t entries;      /**< In all the tables. */
    uint64_t peak_entries; /**< In the tables that are held at one time. */
    uint64_t work;         /**< To fill them. */
} gc_tree;

static inline const int32_t *gc_scope(const gc_tree *tree, int32_t rank) {
    return tree->scopes + tree->scope_starts[rank];
}

static inline int32_t gc_scope_size(const gc_tree *tree, int32_t rank) {
    return tree->scope_starts[rank + 1] - tree->scope_starts[rank];
}

/** The tree along the longer side, if that is so cheap that no other is worth seeking. */
gridcert_status gc_tree_find_cheap(gc_workspace *space, const gc_system *system, gc_tree *tree);

/** The cheaper of two trees: along the longer side, and by gc_order_by_fill. */
gridcert_status gc_tree_find(gc_workspace *space, const gc_system *system, gc_tree *tree);

/** Leaves all zeros. */
void gc_tree_release(gc_workspace *space, gc_tree *tree);

/** Orders the sites by always taking the one whose neighbours lack the fewest links among
 *  themselves. `found` is false if at some point all have more than `most_width` neighbours. */
gridcert_status gc_order_by_fill(gc_workspace *space, const gc_system *system, int32_t most_width,
                                 int32_t *order, bool *found);

#endif

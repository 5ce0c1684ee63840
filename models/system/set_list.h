/* Forbidden sets held in memory, in the order that a certificate numbers them. */
#ifndef GC_SET_LIST_H
#define GC_SET_LIST_H

#include "models/base/array.h"
#include "models/base/budget.h"
#include "models/system/cut.h"

/** All zeros is an empty list. */
typedef struct gc_set_list {
    GC_ARRAY(int32_t) cells; /**< Flat indices: set after set, each rising. */
    GC_ARRAY(size_t) ends;   /**< Where each set ends in `cells`. Its count is that of the sets. */
} gc_set_list;

typedef struct gc_listed_set {
    const int32_t *cells;
    int size;
} gc_listed_set;

static inline gc_listed_set gc_set_list_at(const gc_set_list *list, size_t index) {
    assert(index < list->ends.count);
    size_t start = index ? list->ends.items[index - 1] : 0;
    return (gc_listed_set){list->cells.items + start, (int)(list->ends.items[index] - start)};
}

/** Fills an empty list with the sets of `board`, which has fewer than 2^31 cells. Release the list
 *  whatever the status. */
gridcert_status gc_set_list_lay(gc_set_list *list, const gridcert_board *board,
                                const gc_budget *budget, gridcert_error *error);

/** Fills an empty list with those sets of `whole` that lie wholly in `window`. Cells are numbered
 *  within `outer` in the one, and within `window` in the other. Release it whatever the status. */
gridcert_status gc_set_list_crop(gc_set_list *list, gridcert_window window,
                                 const gc_set_list *whole, gridcert_window outer,
                                 const gc_budget *budget, gridcert_error *error);

bool gc_set_list_equal(const gc_set_list *a, const gc_set_list *b);

uint64_t gc_set_list_bytes(const gc_set_list *list);

/** Leaves an empty list. */
void gc_set_list_release(gc_set_list *list);

#endif

/* Local search on a system, by swapping a blank for an X. */
#ifndef GC_SWAPS_H
#define GC_SWAPS_H

#include "models/base/budget.h"
#include "models/base/random.h"
#include "models/system/system.h"

#include <stdbool.h>

/** Working memory, which serves from one system to the next. */
typedef struct gc_swaps gc_swaps;

/** NULL if there is no memory. */
gc_swaps *gc_swaps_new(void);

/** Takes NULL. */
void gc_swaps_free(gc_swaps *swaps);

/** Borrows `system` until the next call. False if there is no memory. */
bool gc_swaps_load(gc_swaps *swaps, const gc_system *system);

/** Makes `is_x` legal, adds every X that fits, and then searches for `work` steps of about a
 *  nanosecond, or until the budget runs out. Leaves in `is_x` the last of the best fillings seen.
 * Returns the steps taken. */
uint64_t gc_swaps_search(gc_swaps *swaps, bool *is_x, uint64_t work, const gc_budget *budget,
                         gc_random *random);

#endif

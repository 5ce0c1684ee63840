/* The upper bound for one width and every length. */
#ifndef GC_THEOREM_BANDED_H
#define GC_THEOREM_BANDED_H

#include "verify/engines/run3/bands.h"

typedef struct gc_banded {
    gc_bands bands;
    int period, gain; /**< Far from the ends, `period` more rows hold `gain` more Xs. */
    int settled;      /**< With this many rows left or more, every band has the period. */
} gc_banded;

/** The caller frees `strip->bands` whatever the status. */
gridcert_status gc_banded_init(gc_banded *strip, int width, const gc_budget *budget,
                               gridcert_error *error);

/** Whether the sweep that refutes more than `value` Xs on `length` rows repeats with the period,
 *  so that it also serves every board that is longer by whole periods. */
gridcert_status gc_banded_repeats(const gc_banded *strip, int length, int64_t value, bool *repeats,
                                  const gc_budget *budget, gridcert_error *error);

#endif

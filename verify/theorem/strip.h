/* The upper bound for one width and every length. */
#ifndef GC_THEOREM_STRIP_H
#define GC_THEOREM_STRIP_H

#include "verify/classic/bands.h"

typedef struct gc_strip {
    gc_bands bands;
    int period, gain; /**< Far from the ends, `period` more rows hold `gain` more Xs. */
    int settled;      /**< With this many rows left or more, every band has the period. */
} gc_strip;

/** The caller frees `strip->bands` whatever the status. */
gridcert_status gc_strip_init(gc_strip *strip, int width, const gc_budget *budget,
                              gridcert_error *error);

/** Whether the sweep that refutes more than `value` Xs on `length` rows repeats with the period,
 *  so that it also serves every board that is longer by whole periods. */
gridcert_status gc_strip_repeats(const gc_strip *strip, int length, int64_t value, bool *repeats,
                                 const gc_budget *budget, gridcert_error *error);

#endif

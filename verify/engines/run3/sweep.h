/* The sparse dynamic program: row by row, only the pairs of rows that can still reach a target. */
#ifndef GC_DP_SWEEP_H
#define GC_DP_SWEEP_H

#include "verify/engines/run3/bands.h"

typedef struct gc_state {
    uint32_t older, newer;
    int32_t slack;   /**< By how much the score so far and the bound on the rest pass the target. */
    uint32_t parent; /**< Its place in the layer before. */
} gc_state;

typedef struct gc_row_layer {
    gc_state *states; /**< Ordered by their rows. */
    size_t count;
} gc_row_layer;

/** One band's part in a row. `now` must be at least the best of gain + `next`, less `rise`. */
typedef struct gc_guide {
    const gc_ranks *ranks;
    int offset, rise;
    const int16_t *gain, *now, *next;
} gc_guide;

typedef struct gc_advance {
    gc_guide guides[GC_MAX_BANDS]; /**< From the first column to the last. */
    int guide_count;
    size_t beam;    /**< Keep only about this many states, those with the most slack. */
    bool truncated; /**< Set once the beam has dropped a state. */
    const gc_budget *budget;
    uint64_t bytes; /**< Memory in use, to which each new layer is added. */
} gc_advance;

/** Makes the layer one row on. The caller frees `to->states` whatever the status. */
gridcert_status gc_advance_layer(gc_advance *advance, const gc_row_layer *from, gc_row_layer *to,
                                 gridcert_error *error);

/** Whether two layers hold the same rows with the same slack. */
bool gc_layers_equal(const gc_row_layer *first, const gc_row_layer *second);

/** Frees an array of `count` layers, or NULL. */
void gc_layers_free(gc_row_layer *layers, int64_t count);

/** Sweeps `rows` rows for boards with at least `target` Xs, into `rows` + 1 new layers, which the
 *  caller frees whatever the status. There is no such board if the last layer is empty and
 *  `truncated` is false. */
gridcert_status gc_sweep_rows(const gc_bands *bands, int64_t rows, int64_t target, size_t beam,
                              const gc_budget *budget, gc_row_layer **layers, bool *truncated,
                              gridcert_error *error);

#endif

/* A bound on the rows still to come, from overlapping bands of columns.
 *
 * Each column's weight, GC_BAND_SCALE, is shared among the bands that cover it. A band is narrow
 * enough for a dense dynamic program, which gives its heaviest continuation from every pair of
 * rows. The sum over the bands bounds GC_BAND_SCALE times the Xs still to come. */
#ifndef GC_DP_BANDS_H
#define GC_DP_BANDS_H

#include "models/base/budget.h"
#include "models/base/buffer.h"
#include "verify/engines/run3/ranks.h"

enum { GC_BAND_SCALE = 40, GC_MAX_BANDS = 4, GC_MAX_WIDTH = 32, GC_MAX_STAGES = 128 };

/** A band's best continuations with some number of rows left. */
typedef struct gc_band_future {
    int16_t *togo; /**< By pair of ranks, relative to the pair of empty ranks. */
    int rise;      /**< What the empty pair gains over the stage with one row fewer. */
} gc_band_future;

typedef struct gc_column_band {
    int offset; /**< Its first column. */
    int weights[GC_MAX_DEPTH];
    gc_ranks ranks;
    int16_t *gain; /**< By rank. */
    gc_band_future stages[GC_MAX_STAGES];
    int64_t stored; /**< Stages held. */
    int64_t period; /**< Later stages repeat the last `period` held; 0 if none has repeated. */
} gc_column_band;

typedef struct gc_bands {
    int width, count;
    uint64_t bytes; /**< Held by the stages. */
    gc_column_band band[GC_MAX_BANDS];
} gc_bands;

/** Chooses bands for `width` columns and solves them for up to `rows` rows, or until their stages
 *  repeat. The caller frees `bands` whatever the status. */
gridcert_status gc_bands_init(gc_bands *bands, int width, int64_t rows, const gc_budget *budget,
                              gridcert_error *error);
void gc_bands_free(gc_bands *bands);

const gc_band_future *gc_band_stage(const gc_column_band *band, int64_t rows_left);

/** GC_BAND_SCALE times a bound on the Xs in `rows` rows. */
int64_t gc_bands_bound(const gc_bands *bands, int64_t rows);

/** Appends the bands as a certificate states them. */
void gc_bands_write(const gc_bands *bands, gc_buffer *text);

#endif

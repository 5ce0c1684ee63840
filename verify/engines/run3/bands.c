#include "verify/engines/run3/bands.h"

#include "models/base/error.h"
#include "verify/engines/run3/transfer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* How a band's weight fades where the next takes over. Any split is sound. With this one no band
 * can beat a density of one half in the long run, so the bound stays within a few Xs of the truth
 * on boards of any length. */
enum { OVERLAP = 4 };
static const int taper[OVERLAP] = {2, 14, 26, 38};

/* After any pair of ranks, two empty rows lead to the empty pair. So a continuation is within two
 * rows' weight of the empty pair's, and a step moves it by one row more. None reaches the floor. */
enum { MOST_ROW_WEIGHT = GC_MAX_DEPTH * GC_BAND_SCALE };
static_assert(3 * MOST_ROW_WEIGHT < -GC_FLOOR, "a band's scores must fit in 16 bits");

/* Fewer bands give a tighter bound, narrower ones a cheaper one. Under 12 columns the best boards
 * are more than half full, and a split would lose a little on every row. */
static int band_count(int width, int64_t rows) {
    if (width <= 8 || (width <= 11 && rows > 16)) return 1;
    if (width <= 18) return 2;
    return width <= 29 ? 3 : 4;
}

/* The borders decide the excess, so the outer bands are the deeper ones. */
static int band_depth(int width, int count, int place) {
    int total = width + OVERLAP * (count - 1);
    if (count == 1) return total;
    int inner = total / count - 1 < 2 * OVERLAP ? 2 * OVERLAP : total / count - 1;
    int outer = total - inner * (count - 2);
    if (place == 0) return outer - outer / 2;
    return place == count - 1 ? outer / 2 : inner;
}

static bool lay_band(gc_column_band *band, int offset, int depth, int width) {
    assert(depth <= GC_MAX_DEPTH && offset + depth <= width);
    band->offset = offset;
    for (int k = 0; k < depth; k++) band->weights[k] = GC_BAND_SCALE;
    for (int k = 0; k < OVERLAP; k++) {
        if (offset > 0) band->weights[k] = taper[k];
        if (offset + depth < width) band->weights[depth - 1 - k] = taper[k];
    }
    if (!gc_ranks_init(&band->ranks, depth)) return false;
    band->gain = malloc(band->ranks.count * sizeof *band->gain);
    if (!band->gain) return false;
    for (size_t k = 0; k < band->ranks.count; k++)
        band->gain[k] = (int16_t)gc_rank_weight(band->ranks.masks[k], band->weights);
    return true;
}

/* Fills the newest stage from the one before. `lowered` is scratch space, by rank. */
static void compute_stage(gc_column_band *band, int16_t *lowered, unsigned threads) {
    gc_band_future *stage = &band->stages[band->stored - 1];
    const int16_t *before = stage[-1].togo;
    for (size_t k = 0; k < band->ranks.count; k++)
        if (before[k] + band->gain[k] > stage->rise) stage->rise = before[k] + band->gain[k];
    assert(stage->rise >= 0 && stage->rise <= MOST_ROW_WEIGHT);
    for (size_t k = 0; k < band->ranks.count; k++)
        lowered[k] = (int16_t)(band->gain[k] - stage->rise);
    gc_transfer step = gc_transfer_over(&band->ranks, lowered, before, stage->togo);
    gc_transfer_run(&step, threads);
    assert(stage->togo[0] == 0);
    for (size_t k = 0; k < band->ranks.count * band->ranks.count; k++)
        assert(stage->togo[k] <= 0 && stage->togo[k] >= -2 * MOST_ROW_WEIGHT);
}

static void find_period(gc_column_band *band, size_t bytes) {
    gc_band_future *last = &band->stages[band->stored - 1];
    for (int64_t back = 1; back < band->stored && !band->period; back++)
        if (last[-back].rise == last->rise && !memcmp(last[-back].togo, last->togo, bytes))
            band->period = back;
}

static gridcert_status solve_band(gc_bands *bands, gc_column_band *band, int64_t rows,
                                  const gc_budget *budget, gridcert_error *error) {
    const size_t states = band->ranks.count * band->ranks.count, bytes = states * sizeof(int16_t);
    int16_t lowered[1 << GC_MAX_DEPTH];
    while (band->stored <= rows && !band->period) {
        if (band->stored == GC_MAX_STAGES)
            return gc_stop(budget, GC_CAUSE_EFFORT, error, "a band did not repeat within %d rows",
                           GC_MAX_STAGES);
        bands->bytes += bytes;
        GC_TRY(gc_budget_poll(budget, error));
        GC_TRY(gc_budget_afford(budget, bands->bytes, "the DP", error));
        gc_band_future *stage = &band->stages[band->stored++];
        stage->togo = calloc(states, sizeof *stage->togo);
        if (!stage->togo) return gc_out_of_memory(error);
        if (band->stored == 1) continue;
        compute_stage(band, lowered, budget->options.threads);
        find_period(band, bytes);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_bands_init(gc_bands *bands, int width, int64_t rows, const gc_budget *budget,
                              gridcert_error *error) {
    *bands = (gc_bands){.width = width, .count = band_count(width, rows)};
    for (int place = 0, offset = 0; place < bands->count; place++) {
        int depth = band_depth(width, bands->count, place);
        if (!lay_band(&bands->band[place], offset, depth, width)) return gc_out_of_memory(error);
        GC_TRY(solve_band(bands, &bands->band[place], rows, budget, error));
        offset += depth - OVERLAP;
    }
    return GRIDCERT_OK;
}

void gc_bands_free(gc_bands *bands) {
    for (gc_column_band *band = bands->band; band < bands->band + bands->count; band++) {
        for (int64_t k = 0; k < band->stored; k++) free(band->stages[k].togo);
        free(band->gain);
        gc_ranks_free(&band->ranks);
    }
    bands->count = 0;
}

const gc_band_future *gc_band_stage(const gc_column_band *band, int64_t rows_left) {
    if (rows_left < band->stored) return &band->stages[rows_left];
    return &band->stages[band->stored - band->period + (rows_left - band->stored) % band->period];
}

int64_t gc_bands_bound(const gc_bands *bands, int64_t rows) {
    int64_t bound = 0;
    for (int place = 0; place < bands->count; place++)
        for (int64_t k = 1; k <= rows; k++) bound += gc_band_stage(&bands->band[place], k)->rise;
    return bound;
}

void gc_bands_write(const gc_bands *bands, gc_buffer *text) {
    gc_buffer_printf(text, "scale %d\n", GC_BAND_SCALE);
    for (const gc_column_band *band = bands->band; band < bands->band + bands->count; band++) {
        gc_buffer_printf(text, "band %d %d weights", band->offset,
                         band->offset + band->ranks.depth - 1);
        for (int k = 0; k < band->ranks.depth; k++) gc_buffer_printf(text, " %d", band->weights[k]);
        gc_buffer_puts(text, "\n");
    }
}

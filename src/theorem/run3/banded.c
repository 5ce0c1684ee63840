#include "src/theorem/run3/banded.h"

#include "models/base/error.h"
#include "verify/engines/run3/sweep.h"

gridcert_status gc_banded_init(gc_banded *strip, int width, const gc_budget *budget,
                               gridcert_error *error) {
    *strip = (gc_banded){.period = 1};
    GC_TRY(gc_bands_init(&strip->bands, width, INT64_MAX, budget, error));
    for (int place = 0; place < strip->bands.count; place++) {
        const gc_column_band *band = &strip->bands.band[place];
        for (int step = strip->period; strip->period % band->period;) strip->period += step;
        int settled = (int)(band->stored - 1 - band->period);
        if (settled > strip->settled) strip->settled = settled;
    }
    int64_t rise = gc_bands_bound(&strip->bands, strip->settled + strip->period) -
                   gc_bands_bound(&strip->bands, strip->settled);
    if (rise % GC_BAND_SCALE)
        return gc_fail(error, GRIDCERT_FAILED, "the bands of width %d gain part of an X", width);
    strip->gain = (int)(rise / GC_BAND_SCALE);
    return GRIDCERT_OK;
}

gridcert_status gc_banded_repeats(const gc_banded *strip, int length, int64_t value, bool *repeats,
                                  const gc_budget *budget, gridcert_error *error) {
    const int late = length - strip->settled, early = late - strip->period;
    *repeats = false;
    if (early < 0) return GRIDCERT_OK;
    gc_row_layer *layers = NULL;
    bool truncated = false;
    gridcert_status status = gc_sweep_rows(&strip->bands, length, value + 1, SIZE_MAX, budget,
                                           &layers, &truncated, error);
    *repeats = !status && gc_layers_equal(&layers[early], &layers[late]);
    gc_layers_free(layers, length + 1);
    return status;
}

/* The table of settings: every number that a caller may change by name. */
#ifndef GC_BASE_SETTINGS_H
#define GC_BASE_SETTINGS_H

#include <gridcert/options.h>

typedef enum gc_setting {
    /* These are fields of gridcert_options. */
    GC_TIME_LIMIT,
    GC_MEMORY_LIMIT,
    GC_THREADS,
    GC_SEED,
    /* These are kept in its `tuning`. */
    GC_GRACE,
    GC_WORK_LIMIT,
    GC_SOLVER_WORK,
    GC_LONGEST_SLICE,
    GC_NEAR_GAP,
    GC_LAG,
    GC_DRAW,
    GC_FILL,
    GC_ELIMINATE,
    GC_SUFFIXES,
    GC_BEAM,
    GC_LESSONS,
    GC_SPLITS,
    GC_LEMMAS,
    GC_PLAIN_WORK,
    GC_SETTING_COUNT
} gc_setting;

/** Settings count work in millions of steps. */
enum { GC_MILLION = 1000 * 1000 };

extern const gridcert_setting gc_settings[GC_SETTING_COUNT];

/** The value of a setting that is kept in `tuning`, which holds its distance from the default. */
static inline int64_t gc_tuning(const gridcert_options *options, gc_setting setting) {
    return gc_settings[setting].initial + options->tuning.changes[setting];
}

static inline double gc_grace_seconds(const gridcert_options *options) {
    return (double)gc_tuning(options, GC_GRACE) / 1000;
}

/** The value must be in the setting's range. */
static inline void gc_tune(gridcert_options *options, gc_setting setting, int64_t value) {
    options->tuning.changes[setting] = (int32_t)(value - gc_settings[setting].initial);
}

#endif

/* Settings by name: those of the table, and a switch for each engine. */
#include "models/base/text.h"
#include "src/solve/prove.h"
#include "src/solve/schedule.h"

#include <stdlib.h>
#include <string.h>

/* An engine of no method is part of every search, so it has no switch. */
static size_t row_of_switch(size_t number) {
    size_t row = 0;
    for (; gc_engine_at(row); row++)
        if (gc_engine_at(row)->method != GRIDCERT_METHOD_AUTO && number-- == 0) break;
    return row;
}

gridcert_setting gridcert_setting_at(size_t k) {
    if (k < GC_SETTING_COUNT) return gc_settings[k];
    const gc_engine *engine = gc_engine_at(row_of_switch(k - GC_SETTING_COUNT));
    return engine ? (gridcert_setting){engine->name, 1, 0, 1, engine->meaning}
                  : (gridcert_setting){0};
}

static gridcert_status set_seconds(gridcert_options *options, const char *value,
                                   gridcert_error *error) {
    const gridcert_setting *setting = &gc_settings[GC_TIME_LIMIT];
    char *end;
    const double seconds = strtod(value, &end);
    if (end == value || *end || !(seconds >= 0 && seconds <= (double)setting->most))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s must be a number of seconds, not '%s'",
                       setting->name, value);
    options->time_limit = seconds;
    return GRIDCERT_OK;
}

static void set_number(gridcert_options *options, size_t k, int64_t value) {
    if (k == GC_MEMORY_LIMIT) {
        options->memory_limit = (uint64_t)value;
    } else if (k == GC_THREADS) {
        options->threads = (unsigned)value;
    } else if (k == GC_SEED) {
        options->seed = (uint64_t)value;
    } else if (k < GC_SETTING_COUNT) {
        gc_tune(options, (gc_setting)k, value);
    } else {
        const uint32_t bit = UINT32_C(1) << row_of_switch(k - GC_SETTING_COUNT);
        options->tuning.engines_off = (options->tuning.engines_off & ~bit) | (value ? 0 : bit);
    }
}

gridcert_status gridcert_options_set(gridcert_options *options, const char *name, const char *value,
                                     gridcert_error *error) {
    size_t k = 0;
    gridcert_setting setting;
    while ((setting = gridcert_setting_at(k)).name && strcmp(setting.name, name) != 0) k++;
    if (!setting.name)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "there is no setting '%s'; 'gridcert settings' lists them", name);
    if (k == GC_TIME_LIMIT) return set_seconds(options, value, error);
    int64_t number;
    GC_TRY(
        gc_parse_number(value, strlen(value), name, setting.least, setting.most, &number, error));
    set_number(options, k, number);
    return GRIDCERT_OK;
}

const char *gridcert_method_name(gridcert_method method) {
    static const char *const names[] = {"auto", "dp", "sat", "ilp", "theorem", "all", "heuristic"};
    return (size_t)method < sizeof names / sizeof *names ? names[method] : "unknown";
}

gridcert_settings *gridcert_settings_new(void) {
    return calloc(1, sizeof(gridcert_settings));
}

void gridcert_settings_free(gridcert_settings *settings) {
    free(settings);
}

void gridcert_settings_start_from(gridcert_settings *settings, const gridcert_placement *start) {
    settings->given.start = start;
}

void gridcert_settings_use_theorem(gridcert_settings *settings, const gridcert_theorem *theorem) {
    settings->given.theorem = theorem;
}

void gridcert_settings_keep_work(gridcert_settings *settings, const char *folder, int64_t shard,
                                 int64_t shards) {
    settings->folder = folder;
    settings->shard = shard;
    settings->shards = shards;
}

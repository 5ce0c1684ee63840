#include "models/base/settings.h"

#include "models/base/parallel.h"

#include <assert.h>

static_assert((int)GC_SETTING_COUNT <= GRIDCERT_MAX_TUNINGS, "each setting needs a place");

const gridcert_setting gc_settings[GC_SETTING_COUNT] = {
    [GC_TIME_LIMIT] = {"time-limit", 0, 0, INT32_MAX, "give up after so many seconds"},
    [GC_MEMORY_LIMIT] = {"memory-limit", 0, 0, 1 << 30, "give up rather than use more MiB"},
    [GC_THREADS] = {"threads", 0, 0, GC_MAX_THREADS,
                    "threads for an engine; one per core if unset"},
    [GC_SEED] = {"seed", 0, 0, INT64_MAX, "the seed of random choices"},
    [GC_GRACE] = {"grace", 200, 0, INT32_MAX,
                  "milliseconds past a limit in which what was found is still checked"},
    [GC_WORK_LIMIT] = {"work-limit", 0, 0, INT32_MAX,
                       "millions of steps after which an engine with slices is ended"},
    [GC_SOLVER_WORK] = {"solver-work", 60000, 1, INT32_MAX,
                        "the same for sat and ilp under auto, if there is no time limit"},
    [GC_LONGEST_SLICE] = {"longest-slice", 128, 1, 1000000,
                          "millions of steps to which slices grow"},
    [GC_NEAR_GAP] = {"near-gap", 12, 0, INT32_MAX,
                     "an engine lags if its bound is further above the best board"},
    [GC_LAG] = {"lag", 32, 1, 1000, "an engine that lags gets one part in so many of its work"},
    [GC_DRAW] = {"draw", 1, 0, 1, "return a board, even where no search has needed one"},
    [GC_FILL] = {"fill", 1, 0, 1, "parts: give Xs to dominated sites"},
    [GC_ELIMINATE] = {"eliminate", 1, 0, 1, "parts: settle a narrow part by elimination"},
    [GC_SUFFIXES] = {"suffixes", 1, 0, 1, "parts: bound a long part by its suffixes"},
    [GC_BEAM] = {"beam", 1, 0, 1, "parts: seek better boards with a beam"},
    [GC_LESSONS] = {"lessons", 8, 0, 64,
                    "parts: most times that the weights of bands are improved"},
    [GC_SPLITS] = {"splits", 64, 0, INT32_MAX,
                   "parts: splits for lack of memory, without a work folder"},
    [GC_LEMMAS] = {"lemmas", 1, 0, 1, "sat, ilp: prove smaller boards first"},
    [GC_PLAIN_WORK] = {"plain-work", 100, 0, INT32_MAX,
                       "millions of steps before symmetry, pairs, fixing and dives"},
};

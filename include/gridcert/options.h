/* Limits, tuning and callbacks for the calls that can take long. */
#ifndef GRIDCERT_OPTIONS_H
#define GRIDCERT_OPTIONS_H

#include <gridcert/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Which engines may prove the bound. */
typedef enum gridcert_method {
    GRIDCERT_METHOD_AUTO,     /**< All of them, in slices of counted work. */
    GRIDCERT_METHOD_DP,       /**< Dynamic programming, from no stored value. */
    GRIDCERT_METHOD_SAT,      /**< PicoSAT, from no stored value. */
    GRIDCERT_METHOD_ILP,      /**< GLPK, from no stored value. */
    GRIDCERT_METHOD_THEOREM,  /**< A theorem: rectangles on a plane. */
    GRIDCERT_METHOD_ALL,      /**< DP, SAT and ILP, which must agree. */
    GRIDCERT_METHOD_HEURISTIC /**< None: a good board is sought, and has the trivial bound. */
} gridcert_method;

/** "auto", "dp", "sat", "ilp", "theorem", "all" or "heuristic". */
GRIDCERT_API const char *gridcert_method_name(gridcert_method method);

/** What one engine did, or all those of one method. */
typedef struct gridcert_attempt {
    gridcert_method method;
    gridcert_status status;
    gridcert_error reason; /**< Why, unless the status is GRIDCERT_OK. */
    int64_t lower, upper;  /**< The bounds that it reached. */
    bool checked;          /**< Whether the checker confirmed its proof. */
    double seconds_proposing, seconds_proving, seconds_checking;
    const char *engine; /**< Its name; NULL for a whole method. */
    uint64_t work;      /**< Steps of about a nanosecond, if it runs in slices. */
} gridcert_attempt;

enum { GRIDCERT_MAX_TUNINGS = 24 };

/** All zeros gives the defaults, and so does a NULL pointer to options. */
typedef struct gridcert_options {
    gridcert_method method;
    double time_limit;     /**< Seconds of wall time; 0 is no limit. */
    uint64_t memory_limit; /**< MiB; 0 is three quarters of what the process may use. */
    unsigned threads;      /**< 0 is one per core. */
    uint64_t seed;         /**< Equal seeds give equal results, for any number of threads. */
    /** Polled often, from any of the call's threads. True ends the call as GRIDCERT_UNDECIDED. */
    bool (*cancelled)(void *context);
    /** Told of each stage, by one thread at a time. `total` is 0 where it is not known. */
    void (*progress)(void *context, const char *stage, uint64_t done, uint64_t total);
    void *context;
    double time_spent; /**< Seconds of `time_limit` that earlier calls have used. */
    /** Told of each engine as it ends. A call that solves several boards does so from any thread.
     */
    void (*report)(void *context, const gridcert_attempt *attempt);
    /** For gridcert_options_set alone to change. */
    struct gridcert_tuning {
        uint32_t engines_off;
        int32_t changes[GRIDCERT_MAX_TUNINGS];
    } tuning;
} gridcert_options;

/** A number that may be set by name. For a limit, 0 means that it is not set. */
typedef struct gridcert_setting {
    const char *name;
    int64_t initial, least, most;
    const char *meaning;
} gridcert_setting;

/** Setting number `k`, from 0: the limits, the tuning, and a switch for each engine. Past the last
 *  its name is NULL. */
GRIDCERT_API gridcert_setting gridcert_setting_at(size_t k);

/** Sets one of those from text. Only `time-limit` may have a fraction. */
GRIDCERT_API gridcert_status gridcert_options_set(gridcert_options *options, const char *name,
                                                  const char *value, gridcert_error *error);

#endif

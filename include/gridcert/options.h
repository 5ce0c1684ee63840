/* Limits and callbacks for the calls that can take long. */
#ifndef GRIDCERT_OPTIONS_H
#define GRIDCERT_OPTIONS_H

#include <gridcert/status.h>

#include <stdbool.h>
#include <stdint.h>

typedef enum gridcert_method {
    GRIDCERT_METHOD_AUTO,    /**< Chosen by the board, never by the clock. */
    GRIDCERT_METHOD_DP,      /**< Dynamic programming, from no stored value. */
    GRIDCERT_METHOD_SAT,     /**< PicoSAT, from no stored value. */
    GRIDCERT_METHOD_ILP,     /**< GLPK, from no stored value. */
    GRIDCERT_METHOD_THEOREM, /**< A theorem: rectangles on a plane. */
    GRIDCERT_METHOD_ALL      /**< DP, SAT and ILP, which must agree. */
} gridcert_method;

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
} gridcert_options;

#endif

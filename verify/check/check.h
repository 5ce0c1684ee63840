/* The checker's one entry point. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { CHECK_TEXT_SIZE = 256, CHECK_HASH_SIZE = 65 };

#define CHECK_DEFAULT_WORK UINT64_C(600000000000)
#define CHECK_DEFAULT_MEMORY (UINT64_C(4096) << 20)

typedef enum check_verdict {
    CHECK_REJECTED, /**< The certificate does not prove its claim. */
    CHECK_VERIFIED, /**< The whole claim is proven. */
    CHECK_STOPPED,  /**< A limit or `stop` came first; nothing is proven. */
    CHECK_NO_MEMORY /**< The system refused memory; nothing is proven. */
} check_verdict;

/** What a verified theorem says. One allocation, released by free. */
typedef struct check_theorem check_theorem;

typedef struct check_request {
    const char *text; /**< The certificate; it needs no terminator. */
    size_t size;
    /** Gives the verified theorem with this SHA-256, or NULL. May itself be NULL. */
    const check_theorem *(*find_theorem)(void *context, const char *hash);
    bool (*stop)(void *context); /**< Polled during long checks. May be NULL. */
    void *context;
    uint64_t work_limit;   /**< In the units of check_spend; 0 is the default. */
    uint64_t memory_limit; /**< Bytes; 0 is the default. */
    FILE *comments;        /**< Gets a shape or a proven formula as `c` lines. May be NULL. */
} check_request;

typedef struct check_report {
    char text[CHECK_TEXT_SIZE]; /**< The claim if it is verified, or else why not. */
    int64_t length, height, run;
    bool is_shape;
    const char *rule;       /**< The word after `proof`, in static storage; NULL for a theorem. */
    int64_t lower, upper;   /**< The maximum lies between these; equal if it is claimed exactly. */
    check_theorem *theorem; /**< Set if the certificate is a verified theorem. The caller frees. */
} check_report;

/** CHECK_VERIFIED proves an optimum only if `report->lower == report->upper`. */
check_verdict check_certificate(const check_request *request, check_report *report);

#endif

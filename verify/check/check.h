/* The checker's one entry point. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { CHECK_TEXT_SIZE = 256, CHECK_HASH_SIZE = 65, CHECK_LATEST_VERSION = 2 };

#define CHECK_DEFAULT_WORK UINT64_C(600000000000)
#define CHECK_DEFAULT_MEMORY (UINT64_C(4096) << 20)

typedef enum check_verdict {
    CHECK_REJECTED,  /**< The certificate does not prove its claim. */
    CHECK_VERIFIED,  /**< The whole claim is proven. */
    CHECK_STOPPED,   /**< A limit or `stop` came first; nothing is proven. */
    CHECK_NO_MEMORY, /**< The system refused memory; nothing is proven. */
    CHECK_OTHER_RULE /**< The request did not want the proof, which was not read. */
} check_verdict;

/** Which opposite edges of a board are joined. */
typedef enum check_wrap {
    CHECK_WRAP_NONE = 0,
    CHECK_WRAP_LENGTH = 1, /**< The last column is next to the first. */
    CHECK_WRAP_HEIGHT = 2, /**< The last row is next to the first. */
    CHECK_WRAP_BOTH = 3
} check_wrap;

/** What a verified theorem says. One allocation, released by free. */
typedef struct check_theorem check_theorem;

struct check_report;

typedef struct check_request {
    const char *text; /**< The certificate; it needs no terminator. */
    size_t size;
    /** Gives the verified theorem with this SHA-256, or NULL. May itself be NULL. */
    const check_theorem *(*find_theorem)(void *context, const char *hash);
    bool (*stop)(void *context); /**< Polled during long checks. May be NULL. */
    void *context;
    uint64_t work_limit;   /**< In the units of check_spend; 0 is the default. */
    uint64_t memory_limit; /**< Bytes; 0 is the default. */
    FILE *comments;        /**< Gets the `c` lines of a verified claim. May be NULL. */
    /** If given, a theorem, or a claim with a proof by any other rule, ends as CHECK_OTHER_RULE. */
    const char *only_rule;
    /** Is shown a board's claim, and a shape's cells, before anything is proven. False ends the
     *  check as CHECK_OTHER_RULE, and so does a theorem. May be NULL. */
    bool (*wants)(void *context, const struct check_report *claim, const char *cells);
    void *wants_context;
    const struct check_listener *listener; /**< Is shown the steps of a proof. May be NULL. */
} check_request;

/** Unless the verdict is CHECK_VERIFIED, only `text` and `lacked_memory` are set. */
typedef struct check_report {
    char text[CHECK_TEXT_SIZE]; /**< The claim if it is verified, or else why not. */
    int64_t length, height;
    int64_t run; /**< 0 if the claim spells out its patterns. */
    /** NULL for a run. Else one line of `pattern COLUMNS ROWS` and the rows for each pattern, with
     *  single spaces. Claims with equal `run` and equal text here have the same rule. */
    char *patterns;
    check_wrap wrap;
    bool is_shape;
    bool is_transposable; /**< Whether the claim also holds with length and height exchanged. */
    int64_t lower, upper; /**< The maximum lies between these; equal if it is claimed exactly. */
    char *count;          /**< The number of optimal boards in decimal; NULL if none is claimed. */
    const char *proof;    /**< The first proof rule but `rectangle`; NULL for a theorem. */
    char cited[CHECK_HASH_SIZE]; /**< The SHA-256 of the theorem that it cites; or empty. */
    check_theorem *theorem;      /**< Set if the certificate is a verified theorem. */
    bool lacked_memory;          /**< Whether it was the memory limit that gave CHECK_STOPPED. */
} check_report;

/** CHECK_VERIFIED proves an optimum only if `report->lower == report->upper`. The caller releases
 *  the report. */
check_verdict check_certificate(const check_request *request, check_report *report);

/** Puts `?` for each byte that is not printable ASCII, so that text from a file, or its name,
 *  cannot write on a terminal or forge a line. */
void check_make_printable(char *text);

/** Frees `patterns`, `count` and `theorem`, and sets them to NULL. */
void check_report_release(check_report *report);

#endif

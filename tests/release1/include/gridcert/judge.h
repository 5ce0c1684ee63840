/* For problem setters: validating inputs, writing test packages and auditing existing tests. */
#ifndef GRIDCERT_JUDGE_H
#define GRIDCERT_JUDGE_H

#include <gridcert/options.h>

#include <stddef.h>

typedef enum gridcert_problem { GRIDCERT_PROBLEM_MAXX, GRIDCERT_PROBLEM_KNIGHT } gridcert_problem;

/** GRIDCERT_OK if the input keeps the judge's limits and exact layout; GRIDCERT_WRONG, with the
 * line and the cause, if not. "-" is stdin. */
GRIDCERT_API gridcert_status gridcert_validate(gridcert_problem problem, const char *path,
                                               gridcert_error *error);

enum { GRIDCERT_MAX_FAULTS = 64, GRIDCERT_TEST_NAME_SIZE = 256 };

/** A known mistake, and whether some tests expose it. */
typedef struct gridcert_fault {
    const char *name, *description;          /**< Static. */
    char caught_by[GRIDCERT_TEST_NAME_SIZE]; /**< The first test that does, or "". */
    bool crashes;                            /**< On that test, rather than answering wrongly. */
} gridcert_fault;

typedef struct gridcert_coverage {
    size_t test_count, fault_count, caught_count;
    gridcert_fault faults[GRIDCERT_MAX_FAULTS];
} gridcert_coverage;

typedef enum gridcert_layout { GRIDCERT_LAYOUT_KATTIS, GRIDCERT_LAYOUT_OJ } gridcert_layout;

/** All zeros gives the defaults, and so does a NULL pointer. */
typedef struct gridcert_package_options {
    gridcert_options limits; /**< Its seed, time limit, cancellation and progress apply. */
    gridcert_layout layout;
    int64_t max_side; /**< No board has a longer side; 0 is the judge's limit. */
} gridcert_package_options;

/** Writes a test package, the same bytes for the same options. It holds a wrong solution for each
 *  fault that it catches. A folder in which it would replace a different file, or stand beside
 * other tests, is GRIDCERT_BAD_INPUT and left as it was. */
GRIDCERT_API gridcert_status gridcert_package_write(gridcert_problem problem, const char *folder,
                                                    const gridcert_package_options *options,
                                                    gridcert_coverage *coverage,
                                                    gridcert_error *error);

typedef enum gridcert_finding {
    GRIDCERT_FINDING_INVALID_INPUT,
    GRIDCERT_FINDING_MISSING_ANSWER,
    GRIDCERT_FINDING_WRONG_ANSWER
} gridcert_finding;

/** Borrows `message`: one line of printable UTF-8 that names the file. */
typedef void gridcert_audit_found(void *context, gridcert_finding finding, const char *message);

/** Judges each NAME.in under `folder`, with its NAME.ans or NAME.out. GRIDCERT_WRONG if there is
 *  any finding; a missed fault is not one. `coverage` is filled in for OK and WRONG alike.
 *  `options` and `found` may be NULL. */
GRIDCERT_API gridcert_status gridcert_audit(gridcert_problem problem, const char *folder,
                                            const gridcert_options *options,
                                            gridcert_audit_found *found, void *context,
                                            gridcert_coverage *coverage, gridcert_error *error);

#endif

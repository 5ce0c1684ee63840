/* For problem setters: validating inputs, writing test packages and auditing existing tests. */
#ifndef GRIDCERT_JUDGE_H
#define GRIDCERT_JUDGE_H

#include <gridcert/options.h>
#include <gridcert/theorem.h>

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

typedef enum gridcert_layout {
    GRIDCERT_LAYOUT_KATTIS, /**< The `legacy` version of the Kattis format. */
    GRIDCERT_LAYOUT_OJ,
    GRIDCERT_LAYOUT_KATTIS_2025_09
} gridcert_layout;

/** All zeros gives the defaults, and so does a NULL pointer. */
typedef struct gridcert_package_options {
    gridcert_options limits; /**< All but its method apply. */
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
    GRIDCERT_FINDING_WRONG_ANSWER,
    GRIDCERT_FINDING_MISSED_FAULT /**< Only with GRIDCERT_JUDGE_STRICT. */
} gridcert_finding;

/** Borrows `message`: one line of printable UTF-8 that names the file or the fault. */
typedef void gridcert_audit_found(void *context, gridcert_finding finding, const char *message);

/** Judges each NAME.in under `folder`, with its NAME.ans or NAME.out. GRIDCERT_WRONG if there is
 *  any finding; a missed fault is not one. `coverage` is filled in for OK and WRONG alike.
 *  `options` and `found` may be NULL. */
GRIDCERT_API gridcert_status gridcert_audit(gridcert_problem problem, const char *folder,
                                            const gridcert_options *options,
                                            gridcert_audit_found *found, void *context,
                                            gridcert_coverage *coverage, gridcert_error *error);

/** A problem with its settings. The calls above are those below for a judge with none. One thread
 *  at a time may use it. */
typedef struct gridcert_judge gridcert_judge;

/** For Max-X, `rule` is copied, and NULL is run 3. `theorem` is borrowed, and must settle every
 *  rectangle for that rule. If it is NULL, each call takes the stored theorem, or derives one where
 *  that is quick, or else proves boards one by one. The knight takes neither. */
GRIDCERT_API gridcert_status gridcert_judge_new(gridcert_problem problem, const gridcert_rule *rule,
                                                const gridcert_theorem *theorem,
                                                gridcert_judge **judge, gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_judge_free(gridcert_judge *judge);

/** Each is 0 at first. Those that say "if 1" take 0 or 1. */
typedef enum gridcert_judge_setting {
    GRIDCERT_JUDGE_MAX_SIDE,   /**< The longest side, unless a call's options give one. */
    GRIDCERT_JUDGE_WRAP,       /**< A gridcert_wrap. */
    GRIDCERT_JUDGE_BLANKS,     /**< If 1, the answer is the fewest empty cells. */
    GRIDCERT_JUDGE_WITH_BOARD, /**< If 1, any optimal board follows the answer. */
    GRIDCERT_JUDGE_EFFORT,     /**< Multiplies the counted work for each board proven; 0 is 1. */
    GRIDCERT_JUDGE_STRICT,   /**< If 1, a fault that an audit misses but could show is a finding. */
    GRIDCERT_JUDGE_NO_RANDOM /**< If 1, the gate runs no random test. */
} gridcert_judge_setting;

enum { GRIDCERT_JUDGE_MAX_EFFORT = 1000000 };

/** GRIDCERT_BAD_INPUT if the value is out of range, or the problem has no use for it. */
GRIDCERT_API gridcert_status gridcert_judge_set(gridcert_judge *judge,
                                                gridcert_judge_setting setting, int64_t value,
                                                gridcert_error *error);

/** The limits are those of the judge's package, or else its longest side if that is set. */
GRIDCERT_API gridcert_status gridcert_judge_validate(gridcert_judge *judge, const char *path,
                                                     const gridcert_options *options,
                                                     gridcert_error *error);

GRIDCERT_API gridcert_status gridcert_judge_package(gridcert_judge *judge, const char *folder,
                                                    const gridcert_package_options *options,
                                                    gridcert_coverage *coverage,
                                                    gridcert_error *error);

GRIDCERT_API gridcert_status gridcert_judge_audit(gridcert_judge *judge, const char *folder,
                                                  const gridcert_options *options,
                                                  gridcert_audit_found *found, void *context,
                                                  gridcert_coverage *coverage,
                                                  gridcert_error *error);

/* What the judge's last call found out. */

/** The longest side of its tests. */
GRIDCERT_API int64_t gridcert_judge_max_side(const gridcert_judge *judge);

/** A line that says how far the tests go, and why; "" if that is just as asked, for the classic
 *  puzzle or the knight. The judge owns it. */
GRIDCERT_API const char *gridcert_judge_reach(const gridcert_judge *judge);

/** After a package or an audit: whether that fault of the coverage is caught by the audited tests
 *  or by gridcert's own at that size. */
GRIDCERT_API bool gridcert_judge_can_show(const gridcert_judge *judge, size_t fault);

#endif

/* For problem setters: validating inputs, writing test packages and auditing existing tests. */
#ifndef GRIDCERT_JUDGE_H
#define GRIDCERT_JUDGE_H

#include <gridcert/options.h>
#include <gridcert/theorem.h>

#include <stddef.h>

typedef enum gridcert_problem { GRIDCERT_PROBLEM_MAXX, GRIDCERT_PROBLEM_KNIGHT } gridcert_problem;

enum { GRIDCERT_MAX_EFFORT = 1000000, GRIDCERT_REACH_SIZE = 256 };

/** A problem as it is set. It borrows what it points to. The knight takes only `max_side`. */
typedef struct gridcert_contest {
    gridcert_problem problem;
    int64_t max_side; /**< No board has a longer side; 0 is the problem's own limit. */
    /** NULL is run 3. Answers are in the terms of its goal. Under a rule with a statement, a `_`,
     * another goal or hexagons, the answer for a size with no legal board is the word `none`. */
    const gridcert_rule *rule;
    /** It must settle every rectangle for that rule. If it is NULL, a call takes the stored
     * theorem, or derives one where that is quick, or else proves boards one by one. */
    const gridcert_theorem *theorem;
    gridcert_wrap wrap;
    bool counts_blanks; /**< Whether the answer is the fewest empty cells; for `most X` alone. */
    bool wants_board;   /**< Whether any optimal board follows the answer. */
    int64_t effort;     /**< Multiplies the counted work for each board proven; 0 is 1. */
} gridcert_contest;

/** How far the tests of a call go. */
typedef struct gridcert_reach {
    int64_t max_side;
    char text[GRIDCERT_REACH_SIZE]; /**< Why; "" if that is just as asked, for run 3 or the knight.
                                     */
} gridcert_reach;

/** GRIDCERT_OK if the input keeps the limits and the exact layout of the contest's package;
 *  GRIDCERT_WRONG, with the line and the cause, if not. "-" is stdin. `reach` may be NULL. */
GRIDCERT_API gridcert_status gridcert_validate(const gridcert_contest *contest, const char *path,
                                               const gridcert_options *options,
                                               gridcert_reach *reach, gridcert_error *error);

enum { GRIDCERT_MAX_FAULTS = 64, GRIDCERT_TEST_NAME_SIZE = 256 };

/** A known mistake, and whether some tests expose it. */
typedef struct gridcert_fault {
    const char *name, *description;          /**< Static. */
    char caught_by[GRIDCERT_TEST_NAME_SIZE]; /**< The first test that does, or "". */
    bool crashes;                            /**< On that test, rather than answering wrongly. */
    bool can_show; /**< Whether these tests catch it, or gridcert's own at that size do. */
} gridcert_fault;

typedef struct gridcert_coverage {
    size_t test_count, fault_count, caught_count;
    gridcert_fault faults[GRIDCERT_MAX_FAULTS];
    gridcert_reach reach;
} gridcert_coverage;

typedef enum gridcert_layout {
    GRIDCERT_LAYOUT_KATTIS, /**< The `legacy` version of the Kattis format. */
    GRIDCERT_LAYOUT_OJ,
    GRIDCERT_LAYOUT_KATTIS_2025_09
} gridcert_layout;

/** Writes a test package, the same bytes for the same options. It holds a wrong solution for each
 *  fault that it catches. A folder in which it would replace a different file, or stand beside
 * other tests, is GRIDCERT_BAD_INPUT and left as it was. */
GRIDCERT_API gridcert_status gridcert_package_write(const gridcert_contest *contest,
                                                    const char *folder, gridcert_layout format,
                                                    const gridcert_options *options,
                                                    gridcert_coverage *coverage,
                                                    gridcert_error *error);

typedef enum gridcert_finding {
    GRIDCERT_FINDING_INVALID_INPUT,
    GRIDCERT_FINDING_MISSING_ANSWER,
    GRIDCERT_FINDING_WRONG_ANSWER,
    GRIDCERT_FINDING_MISSED_FAULT /**< Only in a strict audit. */
} gridcert_finding;

/** Borrows `message`: one line of printable UTF-8 that names the file or the fault. */
typedef void gridcert_audit_found(void *context, gridcert_finding finding, const char *message);

/** Judges each NAME.in under `folder`, with its NAME.ans or NAME.out. GRIDCERT_WRONG if there is
 *  any finding; a missed fault that can show is one if the audit `is_strict`. `coverage` is filled
 * in for OK and WRONG alike. `options` and `found` may be NULL. */
GRIDCERT_API gridcert_status gridcert_audit(const gridcert_contest *contest, const char *folder,
                                            bool is_strict, const gridcert_options *options,
                                            gridcert_audit_found *found, void *context,
                                            gridcert_coverage *coverage, gridcert_error *error);

#endif

/* Running someone's solution on tests with proven answers. It needs Linux, and is no sandbox: the
 * solution runs with the caller's rights. */
#ifndef GRIDCERT_GATE_H
#define GRIDCERT_GATE_H

#include <gridcert/judge.h>

#include <stdio.h>

typedef enum gridcert_outcome {
    GRIDCERT_OUTCOME_PASSED,
    GRIDCERT_OUTCOME_WRONG_ANSWER,
    GRIDCERT_OUTCOME_CRASH, /**< A signal, or an exit code other than 0. */
    GRIDCERT_OUTCOME_TIME_OUT,
    GRIDCERT_OUTCOME_TOO_MUCH_MEMORY,
    GRIDCERT_OUTCOME_TOO_MUCH_OUTPUT
} gridcert_outcome;

/** All zeros gives the defaults, and so does a NULL pointer. */
typedef struct gridcert_gate_options {
    /** The time limit (by default 5 s) and the memory limit (1024 MiB resident) are the solution's,
     *  for each test. The seed, cancellation and progress apply too. */
    gridcert_options limits;
    uint64_t output_limit; /**< KiB of stdout for each test; 0 is 1024. */
    uint64_t random_tests; /**< Run after the package's tests; 0 is 100. */
    bool skips_random;
    uint64_t max_failures; /**< The gate stops after so many; 0 is 1. */
    const char *cases;     /**< A folder whose NAME.in files are run instead, or NULL. */
    const char *save;      /**< A folder for the failing inputs and their answers, or NULL. */
} gridcert_gate_options;

/** Every text is printable UTF-8, with other bytes as \xNN, and is cut short if it is long. */
typedef struct gridcert_gate_failure {
    char *reason;                    /**< One line, such as "killed by signal 11". */
    char *input, *expected, *actual; /**< For the smallest input found to fail in the same way. */
    char *diagnostics;               /**< The end of stderr. */
    char *picture;                   /**< For a wrong answer, a board under a caption; or "". */
    char *saved;                     /**< The path of the saved input, or "". */
    uint64_t shrink_runs;
    bool minimal;  /**< No single step of shrinking leaves a failing input. */
    bool is_flaky; /**< A second run did not fail in this way. The input is then not shrunk. */
    /** The name of an earlier test that failed in the same way on the same input; or NULL. */
    const char *repeats;
} gridcert_gate_failure;

typedef struct gridcert_gate_test {
    char *name;
    gridcert_outcome outcome;
    const char *outcome_name; /**< In lower-case words, such as "wrong answer". */
    double seconds;
    gridcert_gate_failure *failure; /**< NULL if it passed. */
} gridcert_gate_test;

typedef struct gridcert_gate_report {
    gridcert_problem problem;
    gridcert_reach reach;
    size_t planned, run, failed;
    gridcert_gate_test *tests; /**< The `run` that were run, in order. */
} gridcert_gate_report;

/** Runs `command`, a NULL-ended argument list looked up in PATH, once for each test. GRIDCERT_OK if
 *  all pass, GRIDCERT_WRONG if one fails, GRIDCERT_UNDECIDED if cancelled before either is known.
 *  With those three, the caller frees `*report`; otherwise it is NULL.
 *
 *  Every process that the command starts is gone when the call returns, and also soon after the
 *  caller is killed. The caller's signal handlers and other children are left alone; it gets a
 *  SIGCHLD for each run. */
GRIDCERT_API gridcert_status gridcert_gate(const gridcert_contest *contest,
                                           const char *const *command,
                                           const gridcert_gate_options *options,
                                           gridcert_gate_report **report, gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_gate_report_free(gridcert_gate_report *report);

/** Writes the report as text on `c` lines. The caller tests the stream. */
GRIDCERT_API void gridcert_gate_describe(const gridcert_gate_report *report, FILE *stream);

/** Writes the report as JUnit XML; "-" is stdout. */
GRIDCERT_API gridcert_status gridcert_gate_write_junit(const gridcert_gate_report *report,
                                                       const char *path, gridcert_error *error);

#endif

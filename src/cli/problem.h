/* What `validate`, `tests` and `gate` share. */
#ifndef CLI_PROBLEM_H
#define CLI_PROBLEM_H

#include "src/cli/cli.h"

#include <gridcert/judge.h>

/** The first operand, `maxx` or `knight`. */
static inline gridcert_status cli_problem(const cli_arguments *arguments, gridcert_problem *problem,
                                          gridcert_error *error) {
    int64_t place = 0;
    gridcert_status status =
        cli_choice(arguments->operands[0], "the problem", "maxx|knight", &place, error);
    *problem = place ? GRIDCERT_PROBLEM_KNIGHT : GRIDCERT_PROBLEM_MAXX;
    return status;
}

#endif

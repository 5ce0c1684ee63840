/* What `validate`, `tests` and `gate` share. */
#ifndef CLI_PROBLEM_H
#define CLI_PROBLEM_H

#include "src/cli/cli.h"

#include <gridcert/judge.h>

/** Their shared options from the frame, and those for their own tables. */
enum { CLI_PROBLEM = CLI_JSON | CLI_RULE | CLI_THEOREM | CLI_WRAP | CLI_BLANKS };

// clang-format off
#define CLI_PROBLEM_OPTIONS                                                                        \
    {"with-board", CLI_FLAG, .help = "a solution prints the value and then any optimal board"},    \
    {"max-side", CLI_INTEGER, "N", "no board has a longer side", .least = 1, .most = INT32_MAX},   \
    {"effort", CLI_INTEGER, "N", "with no theorem, work up to N times as hard on each board",      \
     .least = 1, .most = GRIDCERT_MAX_EFFORT}
// clang-format on

/** The contest of the first operand, `solve`, `maxx` or `knight`, and of the options. */
gridcert_status cli_contest(const cli_arguments *arguments, gridcert_contest *contest,
                            gridcert_error *error);

/** Prints how far the tests went, if there is anything to say, on a `c` line. */
void cli_comment_on_reach(const cli_arguments *arguments, const gridcert_reach *reach);

/** Prints `object` with "max_side" and "reach", if there is anything to say, and releases it. */
gridcert_status cli_print_json_with_reach(json_t *object, const gridcert_reach *reach,
                                          gridcert_error *error);

#endif

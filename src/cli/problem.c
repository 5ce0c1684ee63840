#include "src/cli/problem.h"

gridcert_status cli_contest(const cli_arguments *arguments, gridcert_contest *contest,
                            gridcert_error *error) {
    static const gridcert_problem problems[] = {GRIDCERT_PROBLEM_MAXX, GRIDCERT_PROBLEM_MAXX,
                                                GRIDCERT_PROBLEM_KNIGHT};
    int64_t place;
    GC_TRY(cli_choice(arguments->operands[0], "the problem", "solve|maxx|knight", &place, error));
    *contest = (gridcert_contest){.problem = problems[place],
                                  .max_side = cli_integer(arguments, "max-side", 0),
                                  .wrap = cli_wrap(arguments),
                                  .counts_blanks = cli_given(arguments, "blanks"),
                                  .wants_board = cli_given(arguments, "with-board"),
                                  .effort = cli_integer(arguments, "effort", 0)};
    GC_TRY(cli_theorem(arguments, &contest->theorem, error));
    if (!contest->theorem && !cli_given(arguments, "run") && !cli_given(arguments, "rule"))
        return GRIDCERT_OK;
    return cli_rule(arguments, &contest->rule, error);
}

void cli_comment_on_reach(const cli_arguments *arguments, const gridcert_reach *reach) {
    if (*reach->text) cli_comment(arguments, "%s", reach->text);
}

gridcert_status cli_print_json_with_reach(json_t *object, const gridcert_reach *reach,
                                          gridcert_error *error) {
    if (*reach->text) {
        object = cli_json_with(object, "max_side", json_integer(reach->max_side));
        object = cli_json_with(object, "reach", json_string(reach->text));
    }
    return cli_print_json(object, error);
}

#include "src/cli/problem.h"

static gridcert_status apply_options(const cli_arguments *arguments, gridcert_judge *judge,
                                     gridcert_error *error) {
    const int64_t values[] = {[GRIDCERT_JUDGE_MAX_SIDE] = cli_integer(arguments, "max-side", 0),
                              [GRIDCERT_JUDGE_WRAP] = cli_wrap(arguments),
                              [GRIDCERT_JUDGE_BLANKS] = cli_given(arguments, "blanks"),
                              [GRIDCERT_JUDGE_WITH_BOARD] = cli_given(arguments, "with-board"),
                              [GRIDCERT_JUDGE_EFFORT] = cli_integer(arguments, "effort", 0),
                              [GRIDCERT_JUDGE_STRICT] = cli_given(arguments, "strict"),
                              [GRIDCERT_JUDGE_NO_RANDOM] =
                                  cli_integer(arguments, "random", 1) == 0};
    for (unsigned setting = 0; setting < sizeof values / sizeof *values; setting++)
        GC_TRY(gridcert_judge_set(judge, (gridcert_judge_setting)setting, values[setting], error));
    return GRIDCERT_OK;
}

gridcert_status cli_with_judge(const cli_arguments *arguments, cli_judging *work,
                               gridcert_error *error) {
    int64_t place; /* In the order of gridcert_problem. */
    GC_TRY(cli_choice(arguments->operands[0], "the problem", "maxx|knight", &place, error));
    const gridcert_theorem *theorem;
    GC_TRY(cli_theorem(arguments, &theorem, error));
    gridcert_rule *rule = NULL;
    if (theorem || cli_given(arguments, "run") || cli_given(arguments, "rule"))
        GC_TRY(cli_rule(arguments, &rule, error));
    gridcert_judge *judge;
    gridcert_status status =
        gridcert_judge_new((gridcert_problem)place, rule, theorem, &judge, error);
    gridcert_rule_free(rule);
    if (!status) status = apply_options(arguments, judge, error);
    if (!status) status = work(arguments, judge, error);
    gridcert_judge_free(judge);
    return status;
}

void cli_comment_on_reach(const cli_arguments *arguments, const gridcert_judge *judge) {
    const char *reach = gridcert_judge_reach(judge);
    if (*reach) cli_comment(arguments, "%s", reach);
}

json_t *cli_json_append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0) return list;
    json_decref(list);
    return NULL;
}

gridcert_status cli_print_json_with_reach(json_t *object, const gridcert_judge *judge,
                                          gridcert_error *error) {
    const char *reach = gridcert_judge_reach(judge);
    if (*reach) {
        object = cli_json_with(object, "max_side", json_integer(gridcert_judge_max_side(judge)));
        object = cli_json_with(object, "reach", json_string(reach));
    }
    return cli_print_json(object, error);
}

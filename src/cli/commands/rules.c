#include "src/cli/cli.h"

#include <gridcert/picture.h>

static gridcert_status list_names(const cli_arguments *arguments, gridcert_error *error) {
    if (cli_given(arguments, "svg"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--svg needs a rule to draw");
    const char *form, *forbids;
    for (size_t k = 0; (form = gridcert_rule_builtin(k, &forbids)); k++)
        printf("%-17s%s\n", form, forbids);
    return GRIDCERT_OK;
}

static gridcert_status show(const cli_arguments *arguments, const gridcert_rule *rule,
                            gridcert_error *error) {
    if (cli_given(arguments, "svg"))
        GC_TRY(gridcert_rule_svg(rule, cli_text(arguments, "svg"), error));
    return cli_takes_stdout(arguments, "svg") ? GRIDCERT_OK
                                              : gridcert_rule_write(rule, stdout, error);
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    if (!arguments->operand_count) return list_names(arguments, error);
    gridcert_rule *rule;
    const gridcert_options limits = cli_limits(arguments);
    GC_TRY(gridcert_rule_open((const char *const *)arguments->operands,
                              (size_t)arguments->operand_count, &limits, &rule, error));
    gridcert_status status = show(arguments, rule, error);
    gridcert_rule_free(rule);
    return status;
}

const cli_command cli_command_rules = {
    .name = "rules",
    .usage = "[NAME|FILE|LINE...]",
    .summary = "List the built-in rules, or print one as a rule file",
    .details =
        "A rule file holds patterns of X, _, *, + and ., which no board may match; statements\n"
        "such as 'each empty sees 1.. X by king'; a goal such as 'fewest X'; and perhaps\n"
        "'grid hex', 'pieces A B' or 'tile D' with a drawing. Several rules are printed as one.\n"
        "Try 'gridcert rules kings life'.\n",
    .shared = CLI_SVG,
    .most_operands = CLI_MAX_TEXTS,
    .operand_access = CLI_READS_RULE,
    .run = run,
};

#include "src/cli/cli.h"

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    if (!arguments->operand_count) {
        const char *form, *forbids;
        for (size_t k = 0; (form = gridcert_rule_builtin(k, &forbids)); k++)
            printf("%-17s%s\n", form, forbids);
        return GRIDCERT_OK;
    }
    gridcert_rule *rule;
    GC_TRY(gridcert_rule_open(arguments->operands[0], &rule, error));
    gridcert_status status = gridcert_rule_write(rule, stdout, error);
    gridcert_rule_free(rule);
    return status;
}

const cli_command cli_command_rules = {
    .name = "rules",
    .usage = "[NAME|FILE]",
    .summary = "List the built-in rules, or print one as a rule file",
    .most_operands = 1,
    .run = run,
};

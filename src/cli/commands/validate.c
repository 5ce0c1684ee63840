#include "src/cli/problem.h"

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_problem problem;
    gridcert_status status = cli_problem(arguments, &problem, error);
    if (status) return status;
    const char *path = arguments->operand_count > 1 ? arguments->operands[1] : "-";
    status = gridcert_validate(problem, path, error);
    if (status != GRIDCERT_OK && status != GRIDCERT_WRONG) return status;
    if (!cli_given(arguments, "json")) {
        puts(status ? "s INVALID" : "s VALID");
        return status;
    }
    json_t *reason = status ? cli_json_text(error->message) : json_null();
    return cli_print_json(json_pack("{sb so}", "valid", !status, "reason", reason), error)
               ? GRIDCERT_FAILED
               : status;
}

const cli_command cli_command_validate = {
    .name = "validate",
    .usage = "(maxx|knight) [FILE]",
    .summary = "Tell whether an input keeps the judge's limits and layout",
    .details = "It is strict: single spaces, LF line ends, a final line end, no sign or leading\n"
               "zero. An invalid input is exit 1, with its line and the cause on stderr.\n",
    .shared = CLI_JSON,
    .least_operands = 1,
    .most_operands = 2,
    .run = run,
};

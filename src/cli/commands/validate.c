#include "src/cli/problem.h"

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_contest contest;
    GC_TRY(cli_contest(arguments, &contest, error));
    gridcert_reach reach;
    const char *path = arguments->operand_count > 1 ? arguments->operands[1] : "-";
    gridcert_status status = gridcert_validate(&contest, path, NULL, &reach, error);
    if (status != GRIDCERT_OK && status != GRIDCERT_WRONG) return status;
    if (cli_given(arguments, "json")) {
        json_t *reason = status ? cli_json_text(error->message) : json_null();
        GC_TRY(cli_print_json_with_reach(json_pack("{sb so}", "valid", !status, "reason", reason),
                                         &reach, error));
        return status;
    }
    cli_comment_on_reach(arguments, &reach);
    puts(status ? "s INVALID" : "s VALID");
    return status;
}

static const cli_option options[] = {CLI_PROBLEM_OPTIONS, {0}};

const cli_command cli_command_validate = {
    .name = "validate",
    .usage = "(solve|maxx|knight) [FILE]",
    .summary = "Tell whether an input keeps the judge's limits and layout",
    .details =
        "It is strict: single spaces, LF line ends, a final line end, no sign or leading\n"
        "zero. An invalid input is exit 1, with its line and the cause on stderr. The limits\n"
        "are those of the package that 'gridcert tests' writes with the same options.\n",
    .options = options,
    .shared = CLI_PROBLEM,
    .least_operands = 1,
    .most_operands = 2,
    .operand_access = CLI_READS_FILE,
    .plain_operands = 1,
    .run = run,
};

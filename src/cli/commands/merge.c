#include "src/cli/table_report.h"

#include <limits.h>

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    unsigned formats;
    gridcert_status status = cli_table_formats(arguments, &formats, error);
    if (status) return status;

    gridcert_options options = cli_options(arguments);
    gridcert_table_summary summary;
    status = gridcert_table_merge((const char *const *)arguments->operands,
                                  (size_t)arguments->operand_count, cli_text(arguments, "output"),
                                  formats, &options, &summary, error);
    return cli_table_report(arguments, status, &summary, error);
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "DIR", "the joined table's folder", .letter = 'o', .required = true},
    CLI_TABLE_FORMAT_OPTION,
    {0}};

const cli_command cli_command_merge = {
    .name = "merge",
    .usage = "DIR... -o DIR",
    .summary = "Join the shards of a table",
    .details = "Checks every certificate, and refuses gaps and conflicts with exit code 1.\n",
    .options = options,
    .shared = CLI_MEMORY_LIMIT | CLI_THREADS | CLI_JSON,
    .least_operands = 1,
    .most_operands = INT_MAX,
    .run = run,
};

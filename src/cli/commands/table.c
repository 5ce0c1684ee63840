#include "src/cli/table_report.h"

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_table_spec spec = {.run = (int)cli_integer(arguments, "run", 0),
                                .board_time_limit = cli_seconds(arguments, "board-time-limit", 0)};
    const char *shard = cli_text(arguments, "shard");
    gridcert_status status =
        gridcert_range_parse(cli_text(arguments, "length"), &spec.length, error);
    if (!status) status = gridcert_range_parse(cli_text(arguments, "height"), &spec.height, error);
    if (!status && shard) status = gridcert_table_shard_parse(shard, &spec, error);
    if (!status) status = cli_table_formats(arguments, &spec.formats, error);
    if (status) return status;

    gridcert_options options = cli_options(arguments);
    gridcert_table_summary summary;
    status = gridcert_table_make(&spec, cli_text(arguments, "output"), &options, &summary, error);
    return cli_table_report(arguments, status, &summary, error);
}

static const cli_option options[] = {
    {"length", CLI_TEXT, "A..B", "the numbers of columns", .required = true},
    {"height", CLI_TEXT, "A..B", "the numbers of rows", .required = true},
    {"output", CLI_TEXT, "DIR", "the table's folder", .letter = 'o', .required = true},
    CLI_TABLE_FORMAT_OPTION,
    {"shard", CLI_TEXT, "I/N", .help = "make only part I of N, counted from 1"},
    {"board-time-limit", CLI_SECONDS, "SECONDS", .help = "leave a board undecided after this long"},
    {0}};

const cli_command cli_command_table = {
    .name = "table",
    .usage = "--length A..B --height A..B [--run K] [--method M] [--shard I/N] -o DIR",
    .summary = "Write a table of maxima, each with its certificate",
    .details =
        "Writes DIR/table.csv, which 'gridcert-check DIR/table.csv' verifies. A row that is\n"
        "undecided within the limits holds bounds. Repeat the command to resume it.\n",
    .options = options,
    .shared = CLI_RUN | CLI_METHOD | CLI_LIMITS | CLI_JSON,
    .run = run,
};

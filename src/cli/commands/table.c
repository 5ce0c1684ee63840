#include "src/cli/table_report.h"

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    const int sides = cli_given(arguments, "length") + cli_given(arguments, "height");
    const int lists = cli_given(arguments, "squares") + cli_given(arguments, "triangles");
    if (lists > 1 || sides != (lists ? 0 : 2))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "give --length and --height, or else --squares or --triangles");
    gridcert_table_spec spec;
    GC_TRY(cli_table_spec(arguments, &spec, error));
    GC_TRY(cli_rule(arguments, &spec.rule, error));
    GC_TRY(cli_theorem(arguments, &spec.theorem, error));
    const gridcert_options options = cli_options(arguments);
    gridcert_table_summary summary;
    const gridcert_status status =
        gridcert_table_write(&spec, cli_text(arguments, "output"), &options, &summary, error);
    return cli_table_report(arguments, status, &summary, error);
}

static const cli_option options[] = {
    {"length", CLI_TEXT, "A..B", .help = "the numbers of columns"},
    {"height", CLI_TEXT, "A..B", .help = "the numbers of rows"},
    {"squares", CLI_TEXT, "A..B", .help = "in place of those, the square boards with these sides"},
    {"output", CLI_TEXT, "DIR", "the table's folder", .use = {.access = CLI_WRITES_FOLDER},
     .letter = 'o', .required = true},
    CLI_TABLE_FORMAT_OPTION,
    {"counts", CLI_FLAG, .help = "also give the number of optimal boards"},
    {"shard", CLI_TEXT, "I/N", .help = "make only part I of N, counted from 1"},
    {"board-time-limit", CLI_SECONDS, "SECONDS", .help = "leave a board undecided after this long"},
    {0}};

const cli_command cli_command_table = {
    .name = "table",
    .usage = "(--length A..B --height A..B | --squares A..B | --triangles A..B) -o DIR",
    .summary = "Write a table of optima, each with its certificate",
    .details =
        "Writes DIR/table.csv, which 'gridcert-check DIR/table.csv' verifies. A row that is\n"
        "undecided within the limits holds bounds. Repeat the command to resume it.\n",
    .options = options,
    .shared = CLI_TRIANGLES | CLI_RULE | CLI_WRAP | CLI_BLANKS | CLI_THEOREM | CLI_METHOD |
              CLI_LIMITS | CLI_TUNING | CLI_JSON,
    .run = run,
};

#include "src/cli/table_report.h"

static gridcert_status read_ranges(const cli_arguments *arguments, gridcert_table_spec *spec,
                                   gridcert_error *error) {
    const char *squares = cli_text(arguments, "squares");
    const char *lengths = cli_text(arguments, "length"), *heights = cli_text(arguments, "height");
    if (squares ? lengths || heights : !lengths || !heights)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give --length and --height, or else --squares");
    GC_TRY(gridcert_range_parse(squares ? squares : lengths, &spec->length, error));
    return gridcert_range_parse(squares ? squares : heights, &spec->height, error);
}

static gridcert_status read_spec(const cli_arguments *arguments, gridcert_table_spec *spec,
                                 gridcert_error *error) {
    *spec =
        (gridcert_table_spec){.board_time_limit = cli_seconds(arguments, "board-time-limit", 0)};
    GC_TRY(read_ranges(arguments, spec, error));
    const char *shard = cli_text(arguments, "shard");
    if (shard) GC_TRY(gridcert_table_shard_parse(shard, spec, error));
    GC_TRY(cli_table_formats(arguments, &spec->formats, error));
    if (cli_given(arguments, "counts")) spec->formats |= GRIDCERT_TABLE_COUNTS;
    return GRIDCERT_OK;
}

static gridcert_status write_table(const cli_arguments *arguments, const gridcert_table_spec *spec,
                                   const gridcert_rule *rule, gridcert_error *error) {
    const gridcert_theorem *theorem;
    GC_TRY(cli_theorem(arguments, &theorem, error));
    gridcert_table *table;
    GC_TRY(gridcert_table_new(spec, rule, cli_wrap(arguments), &table, error));
    if (cli_given(arguments, "squares")) gridcert_table_keep_squares(table);
    gridcert_table_use_theorem(table, theorem);
    gridcert_options options = cli_options(arguments);
    gridcert_table_summary summary;
    gridcert_status status =
        gridcert_table_write(table, cli_text(arguments, "output"), &options, &summary, error);
    gridcert_table_free(table);
    return cli_table_report(arguments, status, &summary, error);
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_table_spec spec;
    GC_TRY(read_spec(arguments, &spec, error));
    gridcert_rule *rule;
    GC_TRY(cli_rule(arguments, &rule, error));
    gridcert_status status = write_table(arguments, &spec, rule, error);
    gridcert_rule_free(rule);
    return status;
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
    .usage = "(--length A..B --height A..B | --squares A..B) [--rule R] [--shard I/N] -o DIR",
    .summary = "Write a table of maxima, each with its certificate",
    .details =
        "Writes DIR/table.csv, which 'gridcert-check DIR/table.csv' verifies. A row that is\n"
        "undecided within the limits holds bounds. Repeat the command to resume it.\n",
    .options = options,
    .shared = CLI_RULE | CLI_WRAP | CLI_BLANKS | CLI_THEOREM | CLI_METHOD | CLI_LIMITS | CLI_JSON,
    .run = run,
};

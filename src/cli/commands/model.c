#include "src/cli/cli.h"

#include <gridcert/model.h>

static cli_use output_use(const cli_arguments *arguments) {
    bool is_bare =
        cli_integer(arguments, "format", 0) == GRIDCERT_MODEL_CNF && cli_given(arguments, "quiet");
    return (cli_use){CLI_WRITES_FILE, .form = is_bare ? &gc_bare_cnf_form : &gc_model_form};
}

/* The goal decides which of the two options bounds the value. */
static gridcert_status write_model(const cli_arguments *arguments, const gridcert_board *board,
                                   gridcert_error *error) {
    const gridcert_model_format format = (gridcert_model_format)cli_integer(arguments, "format", 0);
    const gridcert_board_facts facts = gridcert_board_describe(board);
    const char *bound = facts.is_fewest ? "at-most" : "at-least";
    const char *other = facts.is_fewest ? "at-least" : "at-most";
    if (cli_given(arguments, other))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the goal is '%s', which takes --%s, not --%s",
                       facts.goal, bound, other);
    if (format == GRIDCERT_MODEL_CNF && !cli_given(arguments, bound))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "--format cnf needs --%s N, since a CNF has no objective", bound);
    const char *path = cli_text(arguments, "output");
    return gridcert_model_write(board, format, cli_integer(arguments, bound, GRIDCERT_NO_VALUE),
                                !cli_given(arguments, "quiet"), path ? path : "-", error);
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_board *board = NULL;
    gridcert_status status = cli_board(arguments, &board, error);
    if (!status) status = write_model(arguments, board, error);
    gridcert_board_free(board);
    return status;
}

static const cli_option options[] = {
    {"format", CLI_CHOICE, "lp|mps|opb|cnf", "the format to write", .required = true},
    {"at-least", CLI_INTEGER, "N", "for a goal 'most': admit only values of N or more",
     .least = -INT64_MAX, .most = INT64_MAX},
    {"at-most", CLI_INTEGER, "N", "for a goal 'fewest': admit only values of N or less",
     .least = -INT64_MAX, .most = INT64_MAX},
    {"output", CLI_TEXT, "FILE", "write here instead of to stdout", .letter = 'o'},
    {0}};

const cli_command cli_command_model = {
    .name = "model",
    .usage = "BOARD --format lp|mps|opb|cnf [--at-least N | --at-most N]",
    .summary = "Write a board's plain model, for other solvers",
    .details =
        "The objective of lp is the goal. mps and opb minimise: under 'most', minus the value.\n"
        "cnf has no objective, and needs --at-least or --at-most.\n"
        "Comments in the file map variables to cells; with --quiet a CNF has none.\n",
    .options = options,
    .shared = CLI_BOARD,
    .most_operands = 2,
    .output_use = output_use,
    .run = run,
};

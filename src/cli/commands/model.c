#include "src/cli/cli.h"

#include <gridcert/model.h>

static cli_use output_use(const cli_arguments *arguments) {
    bool is_bare =
        cli_integer(arguments, "format", 0) == GRIDCERT_MODEL_CNF && cli_given(arguments, "quiet");
    return (cli_use){CLI_WRITES_FILE, .form = is_bare ? &gc_bare_cnf_form : &gc_model_form};
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    const gridcert_model_format format = (gridcert_model_format)cli_integer(arguments, "format", 0);
    if (format == GRIDCERT_MODEL_CNF && !cli_given(arguments, "at-least"))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "--format cnf needs --at-least N, since a CNF has no objective");
    const char *path = cli_text(arguments, "output");
    gridcert_board *board = NULL;
    gridcert_status status = cli_board(arguments, &board, error);
    if (!status)
        status = gridcert_model_write(board, format, cli_integer(arguments, "at-least", 0),
                                      !cli_given(arguments, "quiet"), path ? path : "-", error);
    gridcert_board_free(board);
    return status;
}

static const cli_option options[] = {
    {"format", CLI_CHOICE, "lp|mps|opb|cnf", "the format to write", .required = true},
    {"at-least", CLI_INTEGER, "N", "admit only boards with N Xs or more", .least = 0,
     .most = INT32_MAX},
    {"output", CLI_TEXT, "FILE", "write here instead of to stdout", .letter = 'o'},
    {0}};

const cli_command cli_command_model = {
    .name = "model",
    .usage = "BOARD --format lp|mps|opb|cnf [--at-least N]",
    .summary = "Write a board's plain model, for other solvers",
    .details =
        "lp maximises the count; mps and opb minimise minus the count; cnf needs --at-least.\n"
        "Comments in the file map variables to cells; with --quiet a CNF has none.\n",
    .options = options,
    .shared = CLI_BOARD,
    .most_operands = 2,
    .output_use = output_use,
    .run = run,
};

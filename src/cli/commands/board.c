#include "src/cli/cli.h"

static gridcert_status choose_window(const cli_arguments *arguments, const gridcert_board *board,
                                     gridcert_window *window, gridcert_error *error) {
    const cli_setting *given = cli_setting_of(arguments, "window");
    *window = given ? (gridcert_window){given->numbers[0], given->numbers[1], given->numbers[2],
                                        given->numbers[3]}
                    : cli_whole_window(board);
    bool is_held = cli_given(arguments, "heuristic") || cli_integer(arguments, "method", 0) ||
                   gridcert_choose_method(board, GRIDCERT_GOAL_VALUE) != GRIDCERT_METHOD_THEOREM;
    if (is_held && cli_integer(arguments, "method", 0) != GRIDCERT_METHOD_THEOREM &&
        gridcert_board_length(board) * gridcert_board_height(board) > GRIDCERT_MAX_CELLS)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a search takes at most %d cells; only the theorem, for rectangles with run "
                       "3, gives larger boards and any --window of them",
                       GRIDCERT_MAX_CELLS);
    int64_t most_cells = GRIDCERT_MAX_WRITTEN_CELLS;
    if (cli_given(arguments, "json")) most_cells = GRIDCERT_MAX_CELLS;
    if (cli_given(arguments, "svg")) most_cells = GRIDCERT_MAX_SVG_CELLS;
    return gridcert_window_check(board, *window, most_cells, error);
}

static json_t *describe(const cli_arguments *arguments, const gridcert_board *board,
                        const gridcert_result *result, gridcert_status status) {
    if (!cli_given(arguments, "heuristic")) return cli_json_answer(board, result, status);
    return json_pack("{sI sI si ss so}", "length", (json_int_t)gridcert_board_length(board),
                     "height", (json_int_t)gridcert_board_height(board), "run",
                     gridcert_board_run(board), "status", "heuristic", "lower",
                     cli_json_exact(gridcert_placement_count(result->placement)));
}

static gridcert_status show(const cli_arguments *arguments, const gridcert_board *board,
                            const gridcert_result *result, gridcert_status verdict,
                            gridcert_window window, gridcert_error *error) {
    const char *picture = cli_text(arguments, "svg");
    bool json = cli_given(arguments, "json");
    gridcert_placement *part = NULL;
    gridcert_status status = GRIDCERT_OK;
    if (picture || json)
        status = gridcert_window_copy(board, result->placement, window, &part, error);
    if (!status && picture) status = gridcert_placement_svg(part, NULL, picture, error);
    if (!status && json)
        status = cli_print_json(
            cli_json_with(describe(arguments, board, result, verdict), "rows", cli_json_rows(part)),
            error);
    if (!status && !json && !cli_takes_stdout(arguments, "svg"))
        status = gridcert_window_write(board, result->placement, window, stdout, error);
    gridcert_placement_free(part);
    return status ? status : verdict;
}

static gridcert_status solve(const cli_arguments *arguments, const gridcert_board *board,
                             gridcert_window window, gridcert_error *error) {
    gridcert_options options = cli_options(arguments);
    gridcert_result result = {0};
    gridcert_status status =
        cli_given(arguments, "heuristic")
            ? gridcert_propose(board, &options, &result.placement, error)
            : gridcert_prove(board, GRIDCERT_GOAL_VALUE, &options, &result, error);
    cli_options_end();
    if (status == GRIDCERT_UNDECIDED) cli_undecided(&result, error);
    if (cli_has_answer(status) && (result.placement || result.method == GRIDCERT_METHOD_THEOREM))
        status = show(arguments, board, &result, status, window, error);
    else if (!status)
        status = gc_fail(error, GRIDCERT_UNDECIDED, "the board is past the memory limit");
    gridcert_result_release(&result);
    return status;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    if (cli_given(arguments, "heuristic") && cli_given(arguments, "method"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--heuristic proves nothing, so has no --method");
    gridcert_board *board;
    gridcert_window window;
    gridcert_status status = cli_board(arguments, &board, error);
    if (!status) status = choose_window(arguments, board, &window, error);
    if (!status) status = solve(arguments, board, window, error);
    gridcert_board_free(board);
    return status;
}

static const cli_option options[] = {
    {"heuristic", CLI_FLAG, .help = "print the proposer's board, searched afresh and unproven"},
    {"window", CLI_INTEGER, "ROW COL ROWS COLS", "print that part alone, counting from 0",
     .most = GRIDCERT_MAX_SIDE},
    {0}};

const cli_command cli_command_board = {
    .name = "board",
    .usage = "BOARD [--heuristic] [--window ROW COL ROWS COLS]",
    .summary = "Print an optimal board",
    .details = "If a limit comes before the proof, the best board found is printed, its bounds go\n"
               "to stderr, and the exit code is 3.\n",
    .options = options,
    .shared = CLI_BOARD | CLI_METHOD | CLI_JSON | CLI_SVG | CLI_LIMITS,
    .most_operands = 2,
    .run = run,
};

#include "src/cli/answer.h"

static gridcert_status choose_window(const cli_arguments *arguments, const gridcert_board *board,
                                     gridcert_window *window, gridcert_error *error) {
    const cli_setting *given = cli_setting_of(arguments, "window");
    *window = given ? (gridcert_window){given->numbers[0], given->numbers[1], given->numbers[2],
                                        given->numbers[3]}
                    : cli_whole_window(board);
    int64_t method = cli_integer(arguments, "method", GRIDCERT_METHOD_AUTO);
    bool is_searched = cli_given(arguments, "heuristic") || cli_given(arguments, "all") ||
                       (method != GRIDCERT_METHOD_AUTO && method != GRIDCERT_METHOD_THEOREM);
    if (is_searched &&
        gridcert_board_length(board) * gridcert_board_height(board) > GRIDCERT_MAX_CELLS)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a search takes at most %d cells; without --heuristic, --all and --method, "
                       "'board' gives any --window of a larger rectangle",
                       GRIDCERT_MAX_CELLS);
    int64_t most_cells = GRIDCERT_MAX_WRITTEN_CELLS;
    if (cli_given(arguments, "json")) most_cells = GRIDCERT_MAX_CELLS;
    if (cli_given(arguments, "svg")) most_cells = GRIDCERT_MAX_SVG_CELLS;
    return gridcert_window_check(board, *window, most_cells, error);
}

/* A board that is not proven bounds the most Xs from below, and the fewest blanks from above. */
static json_t *describe_proposal(const cli_answer *answer) {
    cli_bounds bounds = cli_answer_bounds(answer);
    const char *side = cli_given(answer->arguments, "blanks") ? "upper" : "lower";
    return cli_json_joined(
        cli_json_puzzle(answer->arguments, answer->board),
        json_pack("{ss so}", "status", "heuristic", side, cli_json_exact(bounds.lower)));
}

static gridcert_status show(const cli_answer *answer, gridcert_window window,
                            gridcert_error *error) {
    const cli_arguments *arguments = answer->arguments;
    bool is_heuristic = cli_given(arguments, "heuristic");
    if (!answer->view && answer->verdict) return GRIDCERT_OK;
    if (!answer->view)
        return gc_fail(error, GRIDCERT_UNDECIDED, "the board is past the memory limit");
    GC_TRY(cli_draw(answer, window, is_heuristic ? "Unproven: a heuristic's board" : NULL, error));
    if (cli_given(arguments, "json"))
        return cli_print_json_rows(is_heuristic ? describe_proposal(answer)
                                                : cli_json_answer(answer),
                                   answer->view, window, error);
    if (cli_takes_stdout(arguments, "svg")) return GRIDCERT_OK;
    return gridcert_view_write(answer->view, window, stdout, error);
}

static gridcert_status propose(cli_answer *answer, const gridcert_options *options,
                               gridcert_error *error) {
    gridcert_result *result = &answer->result;
    GC_TRY(gridcert_propose(answer->board, options, &result->placement, error));
    result->lower = result->upper = gridcert_placement_count(result->placement);
    return gridcert_view_of(result->placement, &answer->view, error);
}

static gridcert_status solve(cli_answer *answer, const cli_start *start, gridcert_error *error) {
    gridcert_options options = cli_options(answer->arguments);
    gridcert_status status =
        cli_given(answer->arguments, "heuristic")
            ? propose(answer, &options, error)
            : cli_solve(answer, GRIDCERT_GOAL_VALUE, &options, start->settings, true, error);
    cli_options_end();
    return status;
}

static gridcert_status show_one(const cli_arguments *arguments, const gridcert_board *board,
                                gridcert_window window, gridcert_error *error) {
    cli_answer answer = {.arguments = arguments, .board = board};
    cli_start start;
    gridcert_status status = cli_start_read(arguments, &start, error);
    if (!status) status = solve(&answer, &start, error);
    if (!status) status = show(&answer, window, error);
    if (!status) status = cli_verdict(&answer, error);
    cli_answer_release(&answer);
    cli_start_release(&start);
    return status;
}

static gridcert_status check_options(const cli_arguments *arguments, gridcert_error *error) {
    if (cli_given(arguments, "heuristic") && cli_given(arguments, "method"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--heuristic proves nothing, so has no --method");
    if (cli_given(arguments, "heuristic") && cli_given(arguments, "from"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--heuristic searches afresh, so has no --from");
    return GRIDCERT_OK;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    GC_TRY(check_options(arguments, error));
    gridcert_board *board;
    GC_TRY(cli_board(arguments, &board, error));
    gridcert_window window;
    gridcert_status status = choose_window(arguments, board, &window, error);
    if (!status) status = show_one(arguments, board, window, error);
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
    .shared = CLI_SOLVING,
    .most_operands = 2,
    .run = run,
};

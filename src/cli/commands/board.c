#include "src/cli/answer.h"

#include <gridcert/count.h>

#include <inttypes.h>

static gridcert_notation notation_of(const cli_arguments *arguments) {
    return (gridcert_notation)cli_integer(arguments, "format", GRIDCERT_NOTATION_TEXT);
}

static gridcert_status choose_window(const cli_arguments *arguments, const gridcert_board *board,
                                     gridcert_window *window, gridcert_error *error) {
    const cli_value *given = cli_value_of(arguments, "window");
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
    GC_TRY(gridcert_window_check(board, *window, most_cells, error));
    return gridcert_result_write(board, NULL, *window, notation_of(arguments), NULL, NULL, error);
}

/* A board that is not proven bounds a maximum from below, and a minimum from above. */
static json_t *describe_proposal(const cli_answer *answer) {
    cli_bounds bounds = cli_answer_bounds(answer);
    const bool is_minimum =
        cli_given(answer->arguments, "blanks") || gridcert_board_describe(answer->board).is_fewest;
    return cli_json_joined(cli_json_puzzle(answer->arguments, answer->board),
                           json_pack("{ss so}", "status", "heuristic",
                                     is_minimum ? "upper" : "lower",
                                     cli_json_exact(is_minimum ? bounds.upper : bounds.lower)));
}

/* Prints `object` with --json, and releases it. */
static gridcert_status show_none(const cli_answer *answer, json_t *object, gridcert_error *error) {
    const gridcert_window whole = cli_whole_window(answer->board);
    if (cli_is_infeasible(answer)) fputs("gridcert: no board is legal\n", stderr);
    if (cli_given(answer->arguments, "json"))
        return cli_print_json_rows(answer, object, whole, error);
    json_decref(object);
    return GRIDCERT_OK;
}

static gridcert_status show(const cli_answer *answer, gridcert_window window,
                            gridcert_error *error) {
    const cli_arguments *arguments = answer->arguments;
    bool is_heuristic = cli_given(arguments, "heuristic");
    if (!cli_has_found(answer)) return show_none(answer, cli_json_answer(answer), error);
    if (!cli_has_board(&answer->result) && answer->verdict) return GRIDCERT_OK;
    if (!cli_has_board(&answer->result))
        return gc_fail(error, GRIDCERT_UNDECIDED, "the board is past the memory limit");
    GC_TRY(cli_draw(answer, window, is_heuristic ? "Unproven: a heuristic's board" : NULL, error));
    if (cli_given(arguments, "json"))
        return cli_print_json_rows(
            answer, is_heuristic ? describe_proposal(answer) : cli_json_answer(answer), window,
            error);
    return cli_takes_stdout(arguments, "svg")
               ? GRIDCERT_OK
               : cli_print_rows(answer, window, notation_of(arguments), error);
}

static gridcert_status solve(cli_answer *answer, const cli_start *start, gridcert_error *error) {
    gridcert_options options = cli_options(answer->arguments);
    const bool is_heuristic = cli_given(answer->arguments, "heuristic");
    if (is_heuristic) options.method = GRIDCERT_METHOD_HEURISTIC;
    const gridcert_status status =
        cli_solve(answer, GRIDCERT_GOAL_VALUE, &options, start->settings, error);
    cli_options_end();
    /* Its board is all that was asked for. */
    if (is_heuristic && cli_has_found(answer)) answer->verdict = GRIDCERT_OK;
    return status;
}

static gridcert_status show_one(const cli_arguments *arguments, const gridcert_board *board,
                                gridcert_window window, gridcert_error *error) {
    cli_answer answer = {.arguments = arguments, .board = board};
    cli_start start;
    gridcert_status status = cli_start_read(arguments, board, &start, error);
    if (!status) status = solve(&answer, &start, error);
    if (!status) status = show(&answer, window, error);
    if (!status) status = cli_verdict(&answer, error);
    gridcert_result_release(&answer.result);
    cli_start_release(&start);
    return status;
}

/* The state of --all. */
typedef struct {
    const cli_arguments *arguments;
    const gridcert_board *board;
    gridcert_window window;
    gridcert_board_facts facts;
    gridcert_picture *sheet; /* NULL without --svg. */
    int64_t listed, drawn;
    bool has_ended;
    gridcert_status status; /* Of the printing. */
    gridcert_error *error;
} catalogue;

static json_t *describe_listed(const catalogue *self, const gridcert_placement *placement) {
    const int64_t best = gridcert_placement_value(placement, self->board);
    cli_bounds value = cli_reported(self->arguments, self->board, best, best);
    return cli_json_joined(
        cli_json_puzzle(self->arguments, self->board),
        json_pack("{ss so}", "status", "optimal", "value", cli_json_exact(value.lower)));
}

static bool has_room(const catalogue *self) {
    return self->sheet && self->drawn < GRIDCERT_MAX_SVG_BOARDS &&
           (self->drawn + 1) * self->window.rows * self->window.columns <= GRIDCERT_MAX_SVG_CELLS;
}

static gridcert_status show_listed(catalogue *self, const gridcert_placement *placement) {
    const cli_answer listed = {self->arguments, self->board,
                               .result.placement = (gridcert_placement *)placement};
    if (has_room(self)) {
        GC_TRY(cli_picture_add(self->sheet, &listed, self->window, self->error));
        self->drawn++;
    }
    if (cli_given(self->arguments, "json"))
        return cli_print_json_rows(&listed, describe_listed(self, placement), self->window,
                                   self->error);
    if (cli_takes_stdout(self->arguments, "svg")) return GRIDCERT_OK;
    cli_progress_clear();
    if (self->listed && self->facts.outline != GRIDCERT_MODEL) putchar('\n');
    return cli_print_rows(&listed, self->window, notation_of(self->arguments), self->error);
}

static bool visit(void *context, const gridcert_placement *placement) {
    catalogue *self = context;
    self->status = show_listed(self, placement);
    if (!self->listed) fflush(stdout);
    self->listed += !self->status;
    const bool only_draws = cli_takes_stdout(self->arguments, "svg");
    self->has_ended = !self->status &&
                      self->listed < cli_integer(self->arguments, "limit", INT64_MAX) &&
                      (!only_draws || has_room(self));
    return self->has_ended;
}

static gridcert_status write_sheet(const catalogue *self, gridcert_error *error) {
    char caption[GRIDCERT_MESSAGE_SIZE];
    snprintf(caption, sizeof caption, "%s optimal boards%s: %" PRId64,
             self->has_ended && self->drawn == self->listed ? "All" : "The first",
             cli_given(self->arguments, "up-to-symmetry") ? ", up to symmetry" : "", self->drawn);
    return gridcert_picture_write(self->sheet, caption, cli_text(self->arguments, "svg"), error);
}

static gridcert_status show_empty_list(const catalogue *self, gridcert_error *error) {
    const cli_answer none = {self->arguments, self->board,
                             .result = {GRIDCERT_NO_VALUE, .upper = GRIDCERT_NO_VALUE}};
    return show_none(&none,
                     cli_json_joined(cli_json_puzzle(self->arguments, self->board),
                                     json_pack("{ss sn}", "status", "infeasible", "value")),
                     error);
}

static gridcert_status list(catalogue *self, gridcert_error *error) {
    const gridcert_options options = cli_options(self->arguments);
    gridcert_status status = gridcert_list(
        self->board, cli_given(self->arguments, "up-to-symmetry"), &options, visit, self, error);
    if (status) self->has_ended = false;
    if (!status) status = self->status;
    cli_options_end();
    if (!status && !self->listed) return show_empty_list(self, error);
    if (self->drawn && gc_has_bounds(status)) GC_TRY(write_sheet(self, error));
    if (status != GRIDCERT_UNDECIDED) return status;
    return gc_fail(error, status, "the list is incomplete after %" PRId64 " boards: %s",
                   self->listed, error->message);
}

static gridcert_status show_all(const cli_arguments *arguments, const gridcert_board *board,
                                gridcert_window window, gridcert_error *error) {
    catalogue self = {arguments, board, window, gridcert_board_describe(board), .error = error};
    if (cli_given(arguments, "svg"))
        GC_TRY(gridcert_picture_new(board, window, &self.sheet, error));
    gridcert_status status = list(&self, error);
    gridcert_picture_free(self.sheet);
    return status;
}

static gridcert_status check_options(const cli_arguments *arguments, gridcert_error *error) {
    static const struct {
        const char *option, *other, *reason;
    } clashes[] = {
        {"heuristic", "method", "proves nothing"},   {"heuristic", "from", "searches afresh"},
        {"all", "heuristic", "lists proven boards"}, {"all", "method", "always sweeps"},
        {"all", "from", "has an order of its own"},  {"json", "format", "is a format of its own"}};
    for (size_t k = 0; k < sizeof clashes / sizeof *clashes; k++)
        if (cli_given(arguments, clashes[k].option) && cli_given(arguments, clashes[k].other))
            return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s %s, so has no --%s", clashes[k].option,
                           clashes[k].reason, clashes[k].other);
    if (cli_given(arguments, "all") ||
        !(cli_given(arguments, "limit") || cli_given(arguments, "up-to-symmetry")))
        return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "--limit and --up-to-symmetry need --all");
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    GC_TRY(check_options(arguments, error));
    gridcert_board *board;
    GC_TRY(cli_board(arguments, &board, error));
    gridcert_window window;
    gridcert_status status = choose_window(arguments, board, &window, error);
    if (!status)
        status =
            (cli_given(arguments, "all") ? show_all : show_one)(arguments, board, window, error);
    gridcert_board_free(board);
    return status;
}

static const cli_option options[] = {
    {"heuristic", CLI_FLAG, .help = "print the proposer's board, searched afresh and unproven"},
    {"window", CLI_INTEGER, "ROW COL ROWS COLS", "print that part alone, counting from 0",
     .most = GRIDCERT_MAX_SIDE},
    /* In the order of gridcert_notation. */
    {"format", CLI_CHOICE, "text|rle", .help = "print rows, or a pattern for Life's programs"},
    {"all", CLI_FLAG, .help = "print every optimal board, with a blank line between them"},
    {"up-to-symmetry", CLI_FLAG, .help = "with --all, print one board of each class"},
    {"limit", CLI_INTEGER, "N", "with --all, stop after N boards", .least = 1, .most = INT64_MAX},
    {0}};

const cli_command cli_command_board = {
    .name = "board",
    .usage =
        "BOARD [--heuristic | --all [--up-to-symmetry] [--limit N]] [--window ROW COL ROWS COLS]",
    .summary = "Print an optimal board, or all of them",
    .details = "If a limit comes before the proof, the best board found is printed, its bounds go\n"
               "to stderr, and the exit code is 3. If no board is legal, no row is printed.\n",
    .options = options,
    .shared = CLI_SOLVING | CLI_MODEL,
    .most_operands = 2,
    .run = run,
};

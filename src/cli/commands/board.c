#include "src/cli/answer.h"

#include <gridcert/count.h>

#include <inttypes.h>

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
        return cli_print_json_rows(
            arguments, is_heuristic ? describe_proposal(answer) : cli_json_answer(answer),
            answer->view, window, error);
    if (cli_takes_stdout(arguments, "svg")) return GRIDCERT_OK;
    const gridcert_options limits = cli_limits(arguments);
    return gridcert_view_write(answer->view, window, &limits, stdout, error);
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

/* The state of --all. */
typedef struct {
    const cli_arguments *arguments;
    const gridcert_board *board;
    gridcert_window window;
    gridcert_options options;
    gridcert_picture *sheet; /* NULL without --svg. */
    int64_t listed, drawn;
    bool has_ended;
} catalogue;

static json_t *describe_listed(const catalogue *self, const gridcert_placement *placement) {
    int64_t xs = gridcert_placement_count(placement);
    cli_bounds value = cli_reported(self->arguments, self->board, xs, xs);
    return cli_json_joined(
        cli_json_puzzle(self->arguments, self->board),
        json_pack("{ss so}", "status", "optimal", "value", cli_json_exact(value.lower)));
}

static gridcert_status show_listed(catalogue *self, const gridcert_placement *placement,
                                   const gridcert_view *view, gridcert_error *error) {
    if (self->sheet && !gridcert_picture_is_full(self->sheet)) {
        GC_TRY(cli_picture_add(self->sheet, view, self->window, error));
        self->drawn++;
    }
    if (cli_given(self->arguments, "json"))
        return cli_print_json_rows(self->arguments, describe_listed(self, placement), view,
                                   self->window, error);
    if (cli_takes_stdout(self->arguments, "svg")) return GRIDCERT_OK;
    cli_progress_clear();
    if (self->listed) putchar('\n');
    return gridcert_view_write(view, self->window, &self->options, stdout, error);
}

static gridcert_status show_listing(catalogue *self, gridcert_listing *listing,
                                    gridcert_error *error) {
    int64_t limit = cli_integer(self->arguments, "limit", INT64_MAX);
    bool only_draws = cli_takes_stdout(self->arguments, "svg");
    while (self->listed < limit && !(only_draws && gridcert_picture_is_full(self->sheet))) {
        const gridcert_placement *placement;
        GC_TRY(gridcert_listing_next(listing, &placement, error));
        self->has_ended = !placement;
        if (self->has_ended) break;
        gridcert_view *view;
        GC_TRY(gridcert_view_of(placement, &view, error));
        gridcert_status status = show_listed(self, placement, view, error);
        gridcert_view_free(view);
        GC_TRY(status);
        if (!self->listed) fflush(stdout);
        self->listed++;
    }
    return GRIDCERT_OK;
}

static gridcert_status write_sheet(const catalogue *self, gridcert_error *error) {
    char caption[GRIDCERT_MESSAGE_SIZE];
    snprintf(caption, sizeof caption, "%s optimal boards%s: %" PRId64,
             self->has_ended && self->drawn == self->listed ? "All" : "The first",
             cli_given(self->arguments, "up-to-symmetry") ? ", up to symmetry" : "", self->drawn);
    return gridcert_picture_write(self->sheet, caption, cli_text(self->arguments, "svg"), error);
}

static gridcert_status list(catalogue *self, gridcert_error *error) {
    self->options = cli_options(self->arguments);
    gridcert_listing *listing;
    GC_TRY(gridcert_listing_new(self->board, cli_given(self->arguments, "up-to-symmetry"),
                                &self->options, &listing, error));
    gridcert_status status = show_listing(self, listing, error);
    gridcert_listing_free(listing);
    cli_options_end();
    if (self->drawn && cli_has_answer(status)) GC_TRY(write_sheet(self, error));
    if (status != GRIDCERT_UNDECIDED) return status;
    return gc_fail(error, status, "the list is incomplete after %" PRId64 " boards: %s",
                   self->listed, error->message);
}

static gridcert_status show_all(const cli_arguments *arguments, const gridcert_board *board,
                                gridcert_window window, gridcert_error *error) {
    catalogue self = {arguments, board, window, .sheet = NULL};
    if (cli_given(arguments, "svg"))
        GC_TRY(gridcert_picture_new(board, window, &self.sheet, error));
    gridcert_status status = list(&self, error);
    gridcert_picture_free(self.sheet);
    return status;
}

static gridcert_status check_options(const cli_arguments *arguments, gridcert_error *error) {
    static const struct {
        const char *option, *other, *reason;
    } clashes[] = {{"heuristic", "method", "proves nothing"},
                   {"heuristic", "from", "searches afresh"},
                   {"all", "heuristic", "lists proven boards"},
                   {"all", "method", "always sweeps"},
                   {"all", "from", "has an order of its own"}};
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
               "to stderr, and the exit code is 3.\n",
    .options = options,
    .shared = CLI_SOLVING,
    .most_operands = 2,
    .run = run,
};

#include "src/cli/answer.h"

#include "models/base/file.h"

#include <inttypes.h>
#include <string.h>

/* What holds for each board of one command. */
typedef struct {
    const cli_arguments *arguments;
    cli_answer answer; /* The latest. */
    cli_start start;
    const gridcert_rule *rule; /* Of a batch. */
    bool is_batch, may_look_up, json, draws, was_interrupted;
    int64_t undecided;
} query;

static gridcert_status print_answer(const query *self, const cli_answer *answer,
                                    gridcert_error *error) {
    if (self->draws) {
        GC_TRY(cli_draw(answer, cli_whole_window(answer->board), NULL, error));
        if (cli_takes_stdout(self->arguments, "svg")) return GRIDCERT_OK;
    }
    if (self->json)
        GC_TRY(cli_print_json(cli_json_answer(answer), error));
    else if (!answer->verdict)
        puts(cli_value_word(cli_answer_bounds(answer).lower).text);
    else if (self->is_batch)
        puts("undecided"); /* Keeps the answers in step with the lines. */
    return ferror(stdout) ? gc_system_failure(error, "write", "stdout") : GRIDCERT_OK;
}

static gridcert_status solve(query *self, gridcert_error *error) {
    if (self->is_batch) cli_clock_start();
    gridcert_options options = cli_options(self->arguments);
    gridcert_status status = gridcert_options_set(&options, "draw", self->draws ? "1" : "0", error);
    if (!status)
        status =
            cli_solve(&self->answer, GRIDCERT_GOAL_VALUE, &options, self->start.settings, error);
    cli_options_end();
    self->was_interrupted = options.cancelled(options.context);
    return status;
}

/* A theorem's value is read directly, since starting a search would outweigh the look-up. */
static bool look_up(query *self) {
    cli_answer *answer = &self->answer;
    gridcert_result *result = &answer->result;
    if (!self->may_look_up || !cli_covering_theorem(self->arguments, answer->board, &result->lower))
        return false;
    result->upper = result->lower;
    result->method = GRIDCERT_METHOD_THEOREM;
    answer->verdict = GRIDCERT_OK;
    return true;
}

static gridcert_status answer_board(query *self, const gridcert_board *board,
                                    gridcert_error *error) {
    cli_answer *answer = &self->answer;
    answer->board = board;
    gridcert_status status = look_up(self) ? GRIDCERT_OK : solve(self, error);
    if (!status) status = print_answer(self, answer, error);
    if (!status) status = cli_verdict(answer, error);
    gridcert_result_release(&answer->result);
    return status;
}

static gridcert_status answer_size(void *context, int64_t length, int64_t height,
                                   gridcert_error *error) {
    query *self = context;
    gridcert_board *board;
    gridcert_status status =
        gridcert_board_new(length, height, self->rule, cli_wrap(self->arguments), &board, error);
    if (!status) status = answer_board(self, board, error);
    gridcert_board_free(board);
    if (status == GRIDCERT_BAD_INPUT || status == GRIDCERT_UNDECIDED)
        gc_describe(error, "%" PRId64 "x%" PRId64 ": %s", length, height, error->message);
    if (!gc_has_bounds(status)) return status;
    if (status) {
        fprintf(stderr, "gridcert: %s\n", error->message);
        self->undecided++;
    }
    if (!self->was_interrupted) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_UNDECIDED, "interrupted before the end of the input");
}

static gridcert_status answer_batch(query *self, gridcert_error *error) {
    const cli_arguments *arguments = self->arguments;
    if (self->draws || cli_given(arguments, "from"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--%s needs a board on the command line",
                       self->draws ? "svg" : "from");
    if (cli_takes_stdin(arguments, "rule") || cli_takes_stdin(arguments, "theorem"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "two inputs cannot share stdin; give a board");
    GC_TRY(cli_rule(arguments, &self->rule, error));
    GC_TRY(cli_start_read(arguments, NULL, &self->start, error));
    GC_TRY(gridcert_read_sizes(stdin, "stdin", self->rule, cli_wrap(arguments), stdout, answer_size,
                               self, error));
    if (!self->undecided) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_UNDECIDED, "boards left undecided: %" PRId64, self->undecided);
}

static gridcert_status answer_one(query *self, const gridcert_board *board, gridcert_error *error) {
    GC_TRY(cli_check_drawable(self->arguments, board, error));
    GC_TRY(cli_start_read(self->arguments, board, &self->start, error));
    return answer_board(self, board, error);
}

gridcert_status cli_run_solve(const cli_arguments *arguments, gridcert_error *error) {
    bool names_stdin = arguments->operand_count == 1 && strcmp(arguments->operands[0], "-") == 0;
    query self = {.arguments = arguments,
                  .answer.arguments = arguments,
                  .is_batch =
                      (!arguments->operand_count || names_stdin) && !cli_has_outline(arguments),
                  .may_look_up = !cli_given(arguments, "set") && !cli_given(arguments, "verbose") &&
                                 !cli_given(arguments, "from") && !cli_given(arguments, "svg"),
                  .json = cli_given(arguments, "json"),
                  .draws = cli_given(arguments, "svg")};
    gridcert_board *board = NULL;
    gridcert_status status =
        self.is_batch ? answer_batch(&self, error) : cli_board(arguments, &board, error);
    if (board) status = answer_one(&self, board, error);
    gridcert_board_free(board);
    cli_start_release(&self.start);
    return status;
}

const cli_command cli_command_solve = {
    .name = "solve",
    .usage = "[BOARD]",
    .summary = "Print the optimum of a board under a rule",
    .details = "With no board, answers each line `l h` of stdin; the limits then hold for each.\n"
               "Only a proven optimum is printed, or `none` if no board is legal. Bounds go to\n"
               "stderr, with exit code 3.\n",
    .shared = CLI_SOLVING | CLI_MODEL,
    .most_operands = 2,
    .run = cli_run_solve,
};

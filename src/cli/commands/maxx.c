#include "src/cli/cli.h"

#include "models/support/file.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const cli_arguments *arguments;
    gridcert_options plain_options;
    gridcert_rule *rule;
    bool json, is_batch;
    int64_t undecided;
} query;

static gridcert_status print_answer(const query *self, const gridcert_board *board,
                                    const gridcert_result *result, gridcert_status status,
                                    gridcert_error *error) {
    if (!self->is_batch) {
        gridcert_status drawn = cli_draw(self->arguments, board, result, error);
        if (drawn || cli_takes_stdout(self->arguments, "svg")) return drawn;
    }
    if (self->json) return cli_print_json(cli_json_answer(board, result, status), error);
    if (!status) printf("%" PRId64 "\n", result->lower);
    /* Keeps the answers of a batch in step with its lines. */
    if (status && self->is_batch) puts("undecided");
    return ferror(stdout) ? gc_system_failure(error, "write", "stdout") : GRIDCERT_OK;
}

static gridcert_status answer(const query *self, const gridcert_board *board, bool *interrupted,
                              gridcert_error *error) {
    /* Watching for Ctrl-C costs system calls, which would outweigh a look-up in the theorem. */
    bool is_instant =
        self->plain_options.method == GRIDCERT_METHOD_THEOREM ||
        (self->plain_options.method == GRIDCERT_METHOD_AUTO &&
         gridcert_choose_method(board, GRIDCERT_GOAL_VALUE) == GRIDCERT_METHOD_THEOREM);
    gridcert_options options = is_instant ? self->plain_options : cli_options(self->arguments);
    gridcert_result result;
    gridcert_status status = gridcert_prove(board, GRIDCERT_GOAL_VALUE, &options, &result, error);
    if (!is_instant) cli_options_end();
    *interrupted = !is_instant && options.cancelled(options.context);
    if (status == GRIDCERT_UNDECIDED) cli_undecided(&result, error);
    if (cli_has_answer(status) && print_answer(self, board, &result, status, error))
        status = GRIDCERT_FAILED;
    gridcert_result_release(&result);
    return status;
}

static gridcert_status answer_line(void *context, int64_t length, int64_t height,
                                   gridcert_error *error) {
    query *self = context;
    gridcert_board *board;
    bool interrupted = false;
    gridcert_status status =
        gridcert_board_new(length, height, self->rule, cli_wrap(self->arguments), &board, error);
    if (!status) status = answer(self, board, &interrupted, error);
    gridcert_board_free(board);
    if (status == GRIDCERT_UNDECIDED) {
        fprintf(stderr, "gridcert: %" PRId64 "x%" PRId64 ": %s\n", length, height, error->message);
        self->undecided++;
        status = GRIDCERT_OK;
    }
    if (status || !interrupted) return status;
    return gc_fail(error, GRIDCERT_UNDECIDED, "interrupted before the end of the input");
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    query self = {.arguments = arguments,
                  .plain_options.method = (gridcert_method)cli_integer(arguments, "method", 0),
                  .json = cli_given(arguments, "json")};
    bool names_stdin = arguments->operand_count == 1 && strcmp(arguments->operands[0], "-") == 0;
    self.is_batch = (!arguments->operand_count || names_stdin) && !cli_given(arguments, "shape");
    if (self.is_batch && cli_given(arguments, "svg"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--svg needs a board on the command line");
    if (self.is_batch) {
        GC_TRY(cli_rule(arguments, &self.rule, error));
        gridcert_status status =
            gridcert_read_sizes(stdin, "stdin", stdout, answer_line, &self, error);
        gridcert_rule_free(self.rule);
        if (status || !self.undecided) return status;
        return gc_fail(error, GRIDCERT_UNDECIDED, "boards left undecided: %" PRId64,
                       self.undecided);
    }
    gridcert_board *board;
    bool interrupted;
    gridcert_status status = cli_board(arguments, &board, error);
    if (!status) status = cli_check_drawable(arguments, board, error);
    if (!status) status = answer(&self, board, &interrupted, error);
    gridcert_board_free(board);
    return status;
}

const cli_command cli_command_maxx = {
    .name = "maxx",
    .usage = "[BOARD]",
    .summary = "Print the most Xs that fit with no run in a line",
    .details = "With no board, answers each line `l h` of stdin; the limits then hold for each.\n"
               "Only a proven maximum is printed. Bounds go to stderr, with exit code 3.\n",
    .shared = CLI_BOARD | CLI_METHOD | CLI_JSON | CLI_SVG | CLI_LIMITS,
    .most_operands = 2,
    .run = run,
};

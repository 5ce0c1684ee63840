#include "src/cli/answer.h"

#include "models/base/file.h"

#include <gridcert/table.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN_SIDE = 100 };

typedef struct {
    cli_answer answer;
    cli_start start;
    gridcert_table_spec part; /* Only its shard. */
    bool keeps_file;          /* The file of -o holds a tighter certificate, of these bounds. */
    cli_bounds kept;
} proof;

/* In the checker's words. */
static void comment_on_puzzle(const cli_arguments *arguments, const gridcert_board *board) {
    const gridcert_board_facts facts = gridcert_board_describe(board);
    if (facts.outline == GRIDCERT_MODEL) {
        cli_comment(arguments, "model%s%s %" PRId64 " variables %zu constraints",
                    *facts.goal ? " " : "", facts.goal, facts.cells, facts.statements);
        return;
    }
    const bool is_rectangle = facts.outline == GRIDCERT_RECTANGLE;
    gridcert_error words = {""};
    if (facts.is_general) gc_describe(&words, "%s ", facts.goal);
    if (!is_rectangle || !facts.is_general)
        gc_describe(&words, "%s%s ", words.message,
                    is_rectangle ? "maxx" : cli_outline_name(facts.outline));
    if (facts.side)
        gc_describe(&words, "%s%" PRId64, words.message, facts.side);
    else
        gc_describe(&words, "%s%" PRId64 " %" PRId64 "%s", words.message,
                    gridcert_board_length(board), gridcert_board_height(board),
                    is_rectangle && facts.lattice == GRIDCERT_LATTICE_HEX ? " hex" : "");
    cli_comment(arguments, "%s %s %zu%s%s", words.message, facts.run ? "run" : "rule",
                facts.run ? (size_t)facts.run : facts.tiles + facts.patterns + facts.statements,
                facts.wrap ? " wrap " : "", facts.wrap ? gridcert_wrap_name(facts.wrap) : "");
}

static void comment_on_cases(const cli_answer *answer) {
    if (cli_given(answer->arguments, "work"))
        cli_comment(answer->arguments, "finished cases: %zu new, and %zu from an earlier run",
                    answer->result.cases_kept, answer->result.cases_reused);
}

static void comment_on_attempt(const cli_arguments *arguments, const gridcert_attempt *attempt,
                               bool is_fewest) {
    const char *name = gridcert_method_name(attempt->method);
    const cli_word lower = cli_value_word(attempt->lower), upper = cli_value_word(attempt->upper);
    if (attempt->status)
        cli_comment(arguments, "%s: stopped after %.3f s, between %s and %s: %s", name,
                    attempt->seconds_proving, lower.text, upper.text, attempt->reason.message);
    else
        cli_comment(arguments, "%s: proved %s in %.3f s", name, is_fewest ? lower.text : upper.text,
                    attempt->seconds_proving);
    if (attempt->checked)
        cli_comment(arguments, "%s: checked in %.3f s", name, attempt->seconds_checking);
}

/* A comment is not worth a failure, so without memory there is none. */
static void comment_on_best_board(const cli_answer *answer) {
    const gridcert_placement *best = answer->result.placement;
    const gridcert_window whole = cli_whole_window(answer->board);
    if (!best || whole.columns > MOST_SHOWN_SIDE || whole.rows > MOST_SHOWN_SIDE) return;
    gc_buffer text;
    FILE *stream = gc_buffer_open(&text);
    if (!stream) return;
    const bool is_whole = !gridcert_window_write(answer->board, best, whole, stream, NULL);
    if (gc_buffer_close(&text, stream) && is_whole) {
        cli_comment(answer->arguments, "the best board found:");
        for (char *rest = text.data; rest && *rest;)
            cli_comment(answer->arguments, "%s", strsep(&rest, "\n"));
    }
    gc_buffer_free(&text);
}

static void comment_on_proof(const cli_answer *answer) {
    const cli_arguments *arguments = answer->arguments;
    const gridcert_result *result = &answer->result;
    const gridcert_board_facts facts = gridcert_board_describe(answer->board);
    const char *side = facts.is_fewest ? "lower" : "upper";
    int64_t value;
    const gridcert_theorem *theorem = cli_covering_theorem(arguments, answer->board, &value);
    if (result->method == GRIDCERT_METHOD_THEOREM && theorem)
        cli_comment(arguments, "by the theorem with SHA-256 %s",
                    gridcert_theorem_describe(theorem).sha256);
    else if (result->method == GRIDCERT_METHOD_THEOREM)
        cli_comment(arguments,
                    "the %s bound is from a theorem about rectangles, or from cuts into strips",
                    side);
    if (result->attempt_count)
        cli_comment(arguments, "proposed in %.3f s", result->attempts[0].seconds_proposing);
    for (size_t k = 0; k < result->attempt_count; k++)
        comment_on_attempt(arguments, &result->attempts[k], facts.is_fewest);
    if (result->method != GRIDCERT_METHOD_AUTO) return;
    if (cli_is_infeasible(answer))
        cli_comment(arguments, "one constraint fails on every board");
    else if (facts.is_lettered)
        cli_comment(arguments, "the %s bound needs no search", side);
    else
        cli_comment(arguments, "the %s bound is a plain count of %s that share no cell", side,
                    facts.is_general ? "constraints" : "forbidden sets");
}

static void comment(const proof *self) {
    const cli_answer *answer = &self->answer;
    const cli_arguments *arguments = answer->arguments;
    const gridcert_result *result = &answer->result;
    comment_on_puzzle(arguments, answer->board);
    comment_on_proof(answer);
    comment_on_cases(answer);
    if (answer->verdict) comment_on_best_board(answer);
    if (self->keeps_file)
        cli_comment(arguments,
                    "kept the tighter certificate that the file holds, between %s and %s",
                    cli_value_word(self->kept.lower).text, cli_value_word(self->kept.upper).text);
    else if (result->certificate)
        cli_comment(arguments, "wrote a certificate of %zu bytes", result->certificate_size);
    if (cli_given(arguments, "blanks"))
        cli_comment(arguments,
                    "the `s` line counts blanks, which are the %" PRId64 " cells less the Xs",
                    gridcert_board_describe(answer->board).cells);
}

static json_t *attempt_to_json(const cli_answer *answer, const gridcert_attempt *attempt) {
    cli_bounds bounds =
        cli_reported(answer->arguments, answer->board, attempt->lower, attempt->upper);
    return json_pack("{ss so so sb so s{sf sf sf}}", "method",
                     gridcert_method_name(attempt->method), "lower", cli_json_value(bounds.lower),
                     "upper", cli_json_value(bounds.upper), "checked", attempt->checked, "stopped",
                     attempt->status ? cli_json_text(attempt->reason.message) : json_null(),
                     "seconds", "proposing", attempt->seconds_proposing, "proving",
                     attempt->seconds_proving, "checking", attempt->seconds_checking);
}

static json_t *to_json(const proof *self) {
    const cli_answer *answer = &self->answer;
    json_t *attempts = json_array();
    for (size_t k = 0; k < answer->result.attempt_count; k++)
        attempts = cli_json_append(attempts, attempt_to_json(answer, &answer->result.attempts[k]));
    json_t *object = cli_json_with(cli_json_answer(answer), "attempts", attempts);
    return self->keeps_file ? cli_json_with(object, "kept_certificate", json_true()) : object;
}

static gridcert_status report(const proof *self, gridcert_error *error) {
    const cli_answer *answer = &self->answer;
    const cli_arguments *arguments = answer->arguments;
    gridcert_window whole = cli_whole_window(answer->board);
    GC_TRY(cli_draw(answer, whole, NULL, error));
    if (cli_given(arguments, "json") && answer->result.placement)
        return cli_print_json_rows(answer, to_json(self), whole, error);
    if (cli_given(arguments, "json"))
        return cli_print_json(cli_json_with(to_json(self), "rows", json_null()), error);
    bool is_taken = cli_takes_stdout(arguments, "output") || cli_takes_stdout(arguments, "svg");
    FILE *stream = is_taken ? stderr : stdout;
    if (!is_taken) comment(self);
    cli_bounds bounds = cli_answer_bounds(answer);
    if (answer->verdict)
        fprintf(stream, "s BOUNDS %s %s\n", cli_value_word(bounds.lower).text,
                cli_value_word(bounds.upper).text);
    else if (cli_is_infeasible(answer))
        fputs("s INFEASIBLE\n", stream);
    else
        fprintf(stream, "s OPTIMAL %" PRId64 "\n", bounds.lower);
    return GRIDCERT_OK;
}

/* In place of the report of its bounds. */
static gridcert_status report_shard(const proof *self, gridcert_error *error) {
    const cli_arguments *arguments = self->answer.arguments;
    const gridcert_result *result = &self->answer.result;
    if (cli_given(arguments, "json"))
        return cli_print_json(
            json_pack("{ss sI sI so so}", "status", "shard", "shard", (json_int_t)self->part.shard,
                      "shards", (json_int_t)self->part.shards, "lower",
                      cli_json_value(result->lower), "upper", cli_json_value(result->upper)),
            error);
    const bool is_taken = cli_takes_stdout(arguments, "output");
    if (!is_taken && !cli_takes_stdout(arguments, "svg")) comment_on_cases(&self->answer);
    fprintf(is_taken ? stderr : stdout,
            "s SHARD %" PRId64 "/%" PRId64 " is finished; merge it with the others\n",
            self->part.shard, self->part.shards);
    return GRIDCERT_OK;
}

static gridcert_status solve(proof *self, const char *path, gridcert_error *error) {
    cli_answer *answer = &self->answer;
    gridcert_options options = cli_options(answer->arguments);
    if (!cli_given(answer->arguments, "svg") && !cli_given(answer->arguments, "json"))
        GC_TRY(gridcert_options_set(&options, "draw", "0", error));
    GC_TRY(cli_solve(answer, path ? GRIDCERT_GOAL_CERTIFICATE : GRIDCERT_GOAL_PROOF, &options,
                     self->start.settings, error));
    if (!path) return GRIDCERT_OK;
    self->kept = (cli_bounds){answer->result.lower, answer->result.upper};
    gridcert_error failure;
    const gridcert_options later = cli_options(answer->arguments);
    gridcert_status status = gridcert_find_tighter(path, answer->board, &later, &self->kept.lower,
                                                   &self->kept.upper, &self->keeps_file, &failure);
    if (status) *error = failure;
    return status;
}

static gridcert_status solve_and_write(proof *self, gridcert_error *error) {
    const char *path = cli_text(self->answer.arguments, "output");
    GC_TRY(solve(self, path, error));
    const gridcert_result *result = &self->answer.result;
    if (!path || self->keeps_file || !result->certificate) return GRIDCERT_OK;
    return gc_file_write(path, result->certificate, result->certificate_size, error);
}

static gridcert_status prove(proof *self, gridcert_error *error) {
    const cli_answer *answer = &self->answer;
    const cli_arguments *arguments = answer->arguments;
    GC_TRY(cli_check_drawable(arguments, answer->board, error));
    GC_TRY(cli_start_read(arguments, answer->board, &self->start, error));
    const char *folder = cli_text(arguments, "work"), *shard = cli_text(arguments, "shard");
    if (shard && !folder) return gc_fail(error, GRIDCERT_BAD_INPUT, "--shard needs --work DIR");
    if (shard) GC_TRY(gridcert_table_set(&self->part, "shard", shard, error));
    gridcert_settings_keep_work(self->start.settings, folder, self->part.shard, self->part.shards);
    GC_TRY(solve_and_write(self, error));
    if (answer->result.awaits_merge) return report_shard(self, error);
    GC_TRY(report(self, error));
    return answer->verdict;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_board *board;
    GC_TRY(cli_board(arguments, &board, error));
    proof self = {.answer = {.arguments = arguments, .board = board}};
    gridcert_status status = prove(&self, error);
    gridcert_result_release(&self.answer.result);
    cli_start_release(&self.start);
    gridcert_board_free(board);
    return status;
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "CERT", "write a certificate for gridcert-check",
     .use = {CLI_WRITES_FILE, .form = &gc_certificate_form}, .letter = 'o'},
    {"work", CLI_TEXT, "DIR", "keep finished cases there, and resume from them",
     .use = {.access = CLI_READS_FOLDER}},
    {"shard", CLI_TEXT, "I/N", .help = "prove only part I of N of the cases, for `merge`"},
    {0}};

const cli_command cli_command_prove = {
    .name = "prove",
    .usage = "BOARD [--method M] [--work DIR [--shard I/N]] [-o CERT]",
    .summary = "Prove the optimum, and write a certificate",
    .details = "Prints `c` comments, then `s OPTIMAL 42`, or `s INFEASIBLE` if no board is legal;\n"
               "or `s BOUNDS 42 44` with exit code 3.\n"
               "dp, sat and ilp use no stored value; `all` runs those three and compares them.\n",
    .options = options,
    .shared = CLI_SOLVING | CLI_MODEL,
    .most_operands = 2,
    .run = run,
};

#include "src/cli/cli.h"

#include "models/support/file.h"

#include <gridcert/theorem.h>

#include <inttypes.h>

enum { MOST_SHOWN_SIDE = 100 };

static void comment_on_attempt(const cli_arguments *arguments, const gridcert_attempt *attempt) {
    const char *name = gridcert_method_name(attempt->method);
    if (attempt->status)
        cli_comment(arguments, "%s: stopped after %.3f s, between %" PRId64 " and %" PRId64 ": %s",
                    name, attempt->seconds_proving, attempt->lower, attempt->upper,
                    attempt->reason.message);
    else
        cli_comment(arguments, "%s: proved %" PRId64 " in %.3f s", name, attempt->lower,
                    attempt->seconds_proving);
    if (attempt->checked)
        cli_comment(arguments, "%s: checked in %.3f s", name, attempt->seconds_checking);
}

static void comment(const cli_arguments *arguments, const gridcert_board *board,
                    const gridcert_result *result, gridcert_status verdict) {
    int64_t length = gridcert_board_length(board), height = gridcert_board_height(board);
    cli_comment(arguments, "%s %" PRId64 " %" PRId64 " run %d",
                gridcert_board_is_shape(board) ? "shape" : "maxx", length, height,
                gridcert_board_run(board));
    if (result->method == GRIDCERT_METHOD_THEOREM)
        cli_comment(arguments, "by the theorem with SHA-256 %s", gridcert_theorem_hash());
    if (result->attempt_count)
        cli_comment(arguments, "proposed in %.3f s", result->attempts[0].seconds_proposing);
    for (size_t k = 0; k < result->attempt_count; k++)
        comment_on_attempt(arguments, &result->attempts[k]);
    if (result->method == GRIDCERT_METHOD_AUTO)
        cli_comment(arguments, "the upper bound is a plain count of what each line can hold");
    if (verdict && result->placement && length <= MOST_SHOWN_SIDE && height <= MOST_SHOWN_SIDE) {
        cli_comment(arguments, "the best board found:");
        for (int64_t row = 0; row < height; row++)
            cli_comment(arguments, "%.*s", (int)length,
                        gridcert_placement_row(result->placement, row));
    }
    if (result->certificate)
        cli_comment(arguments, "wrote a certificate of %zu bytes", result->certificate_size);
    else if (cli_given(arguments, "output"))
        cli_comment(arguments, "wrote no certificate, since the board is too large to hold");
}

static json_t *to_json(const gridcert_board *board, const gridcert_result *result,
                       gridcert_status verdict) {
    json_t *attempts = json_array();
    for (size_t k = 0; attempts && k < result->attempt_count; k++) {
        const gridcert_attempt *attempt = &result->attempts[k];
        json_t *entry = json_pack(
            "{ss so so sb so s{sf sf sf}}", "method", gridcert_method_name(attempt->method),
            "lower", cli_json_exact(attempt->lower), "upper", cli_json_exact(attempt->upper),
            "checked", attempt->checked, "stopped",
            attempt->status ? cli_json_text(attempt->reason.message) : json_null(), "seconds",
            "proposing", attempt->seconds_proposing, "proving", attempt->seconds_proving,
            "checking", attempt->seconds_checking);
        if (json_array_append_new(attempts, entry) == 0) continue;
        json_decref(attempts);
        attempts = NULL;
    }
    json_t *answer = cli_json_with(cli_json_answer(board, result, verdict), "attempts", attempts);
    return cli_json_with(answer, "rows", cli_json_rows(result->placement));
}

static gridcert_status report(const cli_arguments *arguments, const gridcert_board *board,
                              const gridcert_result *result, gridcert_status verdict,
                              gridcert_error *error) {
    gridcert_status status = cli_draw(arguments, board, result, error);
    if (!status && cli_given(arguments, "json"))
        status = cli_print_json(to_json(board, result, verdict), error);
    if (status || cli_given(arguments, "json")) return status ? status : verdict;
    bool is_taken = cli_takes_stdout(arguments, "output") || cli_takes_stdout(arguments, "svg");
    FILE *stream = is_taken ? stderr : stdout;
    if (!is_taken) comment(arguments, board, result, verdict);
    if (verdict)
        fprintf(stream, "s BOUNDS %" PRId64 " %" PRId64 "\n", result->lower, result->upper);
    else
        fprintf(stream, "s OPTIMAL %" PRId64 "\n", result->lower);
    return verdict;
}

/* The certificate's file is opened first, so that a wrong path does not cost a long proof. */
static gridcert_status prove(const cli_arguments *arguments, const gridcert_board *board,
                             gridcert_error *error) {
    const char *path = cli_text(arguments, "output");
    gridcert_options options = cli_options(arguments);
    gc_output output;
    if (path && gc_output_open(&output, path, error)) return GRIDCERT_FAILED;
    gridcert_result result;
    gridcert_status status = gridcert_prove(
        board, path ? GRIDCERT_GOAL_CERTIFICATE : GRIDCERT_GOAL_PROOF, &options, &result, error);
    cli_progress_clear();
    if (path && cli_has_answer(status) && result.certificate) {
        fwrite(result.certificate, 1, result.certificate_size, output.stream);
        if (gc_output_close(&output, GRIDCERT_OK, error)) status = GRIDCERT_FAILED;
    } else if (path) {
        gc_output_close(&output, GRIDCERT_FAILED, NULL);
    }
    if (cli_has_answer(status)) status = report(arguments, board, &result, status, error);
    gridcert_result_release(&result);
    return status;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_board *board;
    gridcert_status status = cli_board(arguments, &board, error);
    if (!status) status = cli_check_drawable(arguments, board, error);
    if (!status) status = prove(arguments, board, error);
    gridcert_board_free(board);
    return status;
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "CERT", "write a certificate for gridcert-check", .letter = 'o'}, {0}};

const cli_command cli_command_prove = {
    .name = "prove",
    .usage = "BOARD [--method auto|dp|sat|ilp|theorem|all] [-o CERT]",
    .summary = "Prove the maximum, and write a certificate",
    .details = "Prints `c` comments, then `s OPTIMAL 42`, or `s BOUNDS 42 44` with exit code 3.\n"
               "dp, sat and ilp use no stored value; `all` runs those three and compares them.\n",
    .options = options,
    .shared = CLI_BOARD | CLI_METHOD | CLI_JSON | CLI_SVG | CLI_LIMITS,
    .most_operands = 2,
    .run = run,
};

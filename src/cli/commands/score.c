#include "src/cli/cli.h"

#include <inttypes.h>

static void print_text(const gridcert_score *score, gridcert_status verdict) {
    const gridcert_line *line = &score->first_run;
    if (verdict == GRIDCERT_WRONG) {
        printf("illegal: a run of %d at (row, column)", line->length);
        for (int64_t k = 0; k < line->length; k++)
            printf(" (%" PRId64 ", %" PRId64 ")", line->start.row + k * line->down,
                   line->start.column + k * line->right);
        printf("\ncount: %" PRId64 "\n", score->count);
        return;
    }
    int64_t gap = score->lower - score->count;
    printf("legal\ncount: %" PRId64 "\n", score->count);
    if (verdict)
        printf("maximum: between %" PRId64 " and %" PRId64 "\ngap: between %" PRId64 " and %" PRId64
               "\n",
               score->lower, score->upper, gap, score->upper - score->count);
    else
        printf("maximum: %" PRId64 "\ngap: %" PRId64 "%s\n", score->lower, gap,
               gap ? "" : " (optimal)");
}

static json_t *to_json(const gridcert_score *score, gridcert_status verdict) {
    const gridcert_line *line = &score->first_run;
    if (verdict == GRIDCERT_WRONG)
        return json_pack("{sb so s{sI sI si si si}}", "legal", false, "count",
                         cli_json_exact(score->count), "first_run", "row",
                         (json_int_t)line->start.row, "column", (json_int_t)line->start.column,
                         "down", line->down, "right", line->right, "length", line->length);
    return json_pack("{sb so so so so so}", "legal", true, "count", cli_json_exact(score->count),
                     "maximum", verdict ? json_null() : cli_json_exact(score->lower), "gap",
                     verdict ? json_null() : cli_json_exact(score->lower - score->count), "lower",
                     cli_json_exact(score->lower), "upper", cli_json_exact(score->upper));
}

static gridcert_status report(const cli_arguments *arguments, const gridcert_placement *drawing,
                              const gridcert_score *score, gridcert_status verdict,
                              gridcert_error *error) {
    const char *picture = cli_text(arguments, "svg");
    gridcert_status status = GRIDCERT_OK;
    if (cli_given(arguments, "json"))
        status = cli_print_json(to_json(score, verdict), error);
    else if (!cli_takes_stdout(arguments, "svg"))
        print_text(score, verdict);
    if (!status && picture)
        status = gridcert_placement_svg(
            drawing, verdict == GRIDCERT_WRONG ? &score->first_run : NULL, picture, error);
    return status ? status : verdict;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_placement *drawing;
    gridcert_status status = gridcert_placement_load(arguments->operands[0], &drawing, error);
    if (status) return status;
    gridcert_options options = cli_options(arguments);
    gridcert_score score;
    int length = (int)cli_integer(arguments, "run", GRIDCERT_DEFAULT_RUN);
    status = gridcert_placement_score(drawing, length, &options, &score, error);
    cli_options_end();
    if (cli_has_answer(status) || status == GRIDCERT_WRONG)
        status = report(arguments, drawing, &score, status, error);
    gridcert_placement_free(drawing);
    return status;
}

const cli_command cli_command_score = {
    .name = "score",
    .usage = "FILE [--run K]",
    .summary = "Judge a board that you drew",
    .details =
        "FILE has one row a line: X, '.' for an empty cell and '#' for no cell; - is stdin.\n"
        "Prints whether it is legal or else its first run (exit code 1), its count, and\n"
        "how far that is from the maximum. Rows and columns count from 0.\n",
    .shared = CLI_RUN | CLI_METHOD | CLI_JSON | CLI_SVG | CLI_LIMITS,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};

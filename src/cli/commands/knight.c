#include "src/cli/cli.h"

#include <gridcert/knight.h>

#include <inttypes.h>

#define OPENING "{\"cases\": ["

typedef struct printer {
    const char *picture;
    int64_t pictured_case, answered;
    bool json, silent;
} printer;

static gridcert_status print_case(void *context, int64_t number, const gridcert_knight *knight,
                                  gridcert_knight_counts counts, gridcert_error *error) {
    printer *p = context;
    p->answered = number;
    /* JSON is streamed like the plain text, so that any number of cases fits in memory. */
    if (p->json)
        GC_TRY(
            cli_print_json_part(number > 1 ? ", {" : OPENING "{",
                                json_pack("{sI sI sI}", "case", (json_int_t)number, "even",
                                          (json_int_t)counts.even, "odd", (json_int_t)counts.odd),
                                "}", error));
    else if (!p->silent)
        printf("Case %" PRId64 ": %" PRId64 " %" PRId64 "\n", number, counts.even, counts.odd);
    if (ferror(stdout)) return gc_fail(error, GRIDCERT_FAILED, "cannot write stdout");
    if (!p->picture || number != p->pictured_case) return GRIDCERT_OK;
    return gridcert_knight_write_svg(knight, p->picture, error);
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    printer p = {.picture = cli_text(arguments, "svg"),
                 .pictured_case = cli_integer(arguments, "case", 1),
                 .json = cli_given(arguments, "json")};
    p.silent = cli_takes_stdout(arguments, "svg");
    if (!p.picture && cli_given(arguments, "case"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--case needs --svg");
    /* Not cli_options, since Ctrl-C has to end a wait for input. */
    gridcert_knight_options options = {.limits = cli_limits(arguments),
                                       .skip_cross_check = cli_given(arguments, "no-cross-check"),
                                       .disagreement = stderr};
    const char *path = arguments->operand_count ? arguments->operands[0] : "-";
    gridcert_status status = gridcert_knight_solve_file(path, &options, print_case, &p, error);
    if (p.json && (p.answered || !status))
        GC_TRY(cli_print_json_part(
            p.answered ? "], " : OPENING "], ",
            json_pack("{sb sb}", "cross_checked", !options.skip_cross_check, "complete", !status),
            "}\n", error));
    if (!status && p.picture && p.answered < p.pictured_case)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "there is no case %" PRId64 " to draw: the input has %" PRId64,
                       p.pictured_case, p.answered);
    return status;
}

static const cli_option options[] = {
    {"no-cross-check", CLI_FLAG, .help = "skip the second method, by the adjacency matrix"},
    {"svg", CLI_TEXT, "FILE", .help = "draw one case: water, unreached, even and odd squares",
     .use = {CLI_WRITES_FILE, &gc_picture_form, .needs_place = true}},
    {"case", CLI_INTEGER, "N", "the case to draw (default 1)", .least = 1, .most = INT64_MAX},
    {0}};

const cli_command cli_command_knight = {
    .name = "knight",
    .usage = "[FILE] [--no-cross-check]",
    .summary = "Answer Knight in a War Grid (UVa 11906) by two methods",
    .details = "The input is T, then for each case `R C M N`, `W`, and W pairs `row column` of\n"
               "water. Each answer reads `Case i: EVEN ODD`.\n",
    .options = options,
    .shared = CLI_JSON | CLI_TIME_LIMIT | CLI_MEMORY_LIMIT,
    .most_operands = 1,
    .operand_access = CLI_READS_FILE,
    .run = run,
};

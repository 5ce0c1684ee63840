#include "src/cli/cli.h"

#include <gridcert/theorem.h>

static gridcert_status save(const cli_arguments *arguments, const gridcert_theorem *theorem,
                            gridcert_error *error) {
    const char *path = cli_text(arguments, "output");
    if (!path) return GRIDCERT_OK;
    const gridcert_options options = cli_options(arguments);
    gridcert_error failure;
    bool is_saved;
    gridcert_status status = gridcert_theorem_save(theorem, path, &options, &is_saved, &failure);
    cli_progress_clear();
    if (status) return gc_fail(error, status, "%s", failure.message);
    if (!is_saved)
        fprintf(stderr, "gridcert: %s stays as it is, since this theorem is no stronger\n", path);
    return GRIDCERT_OK;
}

static gridcert_status report(const cli_arguments *arguments, const gridcert_theorem *theorem,
                              bool is_whole, gridcert_error *error) {
    GC_TRY(save(arguments, theorem, error));
    if (cli_takes_stdout(arguments, "output")) return GRIDCERT_OK;
    const gridcert_theorem_facts facts = gridcert_theorem_describe(theorem);
    if (cli_given(arguments, "json"))
        return cli_print_json(json_pack("{ss ss ss sb ss*}", "claim", facts.claim, "sha256",
                                        facts.sha256, "formula", facts.formula, "complete",
                                        is_whole, "outlook", facts.outlook),
                              error);
    if (!cli_given(arguments, "quiet")) {
        if (!facts.outlook || cli_given(arguments, "verbose")) fputs(facts.formula, stdout);
        if (facts.outlook) fputs(facts.outlook, stdout);
    }
    cli_comment(arguments, "a certificate of %zu bytes, with SHA-256 %s", facts.size, facts.sha256);
    printf("s %s %s\n", is_whole ? "VERIFIED" : "BOUNDS", facts.claim);
    return GRIDCERT_OK;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    const gridcert_rule *rule;
    GC_TRY(cli_rule(arguments, &rule, error));
    const gridcert_options options = cli_options(arguments);
    gridcert_theorem *theorem = NULL;
    const char *path = cli_text(arguments, "output");
    const bool has_triangles = cli_given(arguments, "triangles");
    if (has_triangles && cli_given(arguments, "width"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give only one of --width and --triangles");
    const int64_t boards = has_triangles ? GRIDCERT_ALL_TRIANGLES
                                         : cli_integer(arguments, "width", GRIDCERT_ALL_RECTANGLES);
    gridcert_status status =
        path ? gridcert_theorem_check_path(path, rule, boards, error) : GRIDCERT_OK;
    if (!status)
        status = gridcert_theorem_find(rule, boards, cli_text(arguments, "work"), &options,
                                       &theorem, error);
    cli_progress_clear();
    const gridcert_status reported =
        theorem ? report(arguments, theorem, status == GRIDCERT_OK, error) : GRIDCERT_OK;
    gridcert_theorem_free(theorem);
    return reported ? reported : status;
}

static const cli_option options[] = {
    {"width", CLI_INTEGER, "W", "only the boards of height W, at every length", .least = 1,
     .most = GRIDCERT_MAX_THEOREM_WIDTH},
    {"triangles", CLI_FLAG, .help = "the triangles of hexagonal cells, in place of rectangles"},
    {"work", CLI_TEXT, "DIR", "keep finished proofs in DIR, and resume from them",
     .use = {.access = CLI_READS_FOLDER}},
    {"output", CLI_TEXT, "CERT", "write the theorem's certificate",
     .use = {CLI_WRITES_FILE, .form = &gc_theorem_form}, .letter = 'o'},
    {0}};

const cli_command cli_command_theorem = {
    .name = "theorem",
    .usage = "[--run K | --rule RULE] [--width W | --triangles] [-o CERT]",
    .summary = "Derive the value of every board from nothing, and check it",
    .details = "Prints the formula that the checker has proven. Where none closes, it prints what\n"
               "is proven and what is only conjectured, with exit code 3; -v adds each width.\n"
               "CERT is replaced only by a stronger theorem.\n"
               "The rule may have no slider, no tile, and no piece but X.\n",
    .options = options,
    .shared = CLI_RULE | CLI_JSON | CLI_LIMITS | CLI_TUNING,
    .run = run,
};

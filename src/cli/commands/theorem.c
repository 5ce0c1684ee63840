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
        return cli_print_json(json_pack("{ss ss ss sb}", "claim", facts.claim, "sha256",
                                        facts.sha256, "formula", facts.formula, "complete",
                                        is_whole),
                              error);
    if (!cli_given(arguments, "quiet")) fputs(facts.formula, stdout);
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
    const int64_t height = cli_integer(arguments, "width", 0);
    gridcert_status status =
        path ? gridcert_theorem_check_path(path, rule, height, error) : GRIDCERT_OK;
    if (!status)
        status = gridcert_theorem_find(rule, height, cli_text(arguments, "work"), &options,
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
    {"work", CLI_TEXT, "DIR", "keep finished proofs in DIR, and resume from them",
     .use = {.access = CLI_READS_FOLDER}},
    {"output", CLI_TEXT, "CERT", "write the theorem's certificate",
     .use = {CLI_WRITES_FILE, .form = &gc_theorem_form}, .letter = 'o'},
    {0}};

const cli_command cli_command_theorem = {
    .name = "theorem",
    .usage = "[--run K | --rule RULE] [--width W] [-o CERT]",
    .summary = "Derive the value of every board from nothing, and check it",
    .details = "Prints the formula that the checker has proven. Where none closes, it prints the\n"
               "widths that it solved and bounds on the density, with exit code 3.\n"
               "CERT is replaced only by a stronger theorem.\n"
               "The rule must be the most Xs on squares, under patterns of X, * and +.\n",
    .options = options,
    .shared = CLI_RULE | CLI_JSON | CLI_LIMITS | CLI_TUNING,
    .run = run,
};

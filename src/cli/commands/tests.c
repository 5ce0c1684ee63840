#include "models/base/buffer.h"
#include "src/cli/problem.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct findings {
    const cli_arguments *arguments;
    json_t *list; /* NULL without --json, and after a failed allocation. */
} findings;

static void print_finding(void *context, gridcert_finding finding, const char *message) {
    static const char *const kinds[] = {[GRIDCERT_FINDING_INVALID_INPUT] = "invalid input",
                                        [GRIDCERT_FINDING_MISSING_ANSWER] = "missing answer",
                                        [GRIDCERT_FINDING_WRONG_ANSWER] = "wrong answer",
                                        [GRIDCERT_FINDING_MISSED_FAULT] = "not caught"};
    findings *f = context;
    cli_progress_clear();
    cli_comment(f->arguments, "%s: %s", kinds[finding], message);
    if (f->list)
        f->list = cli_json_append(f->list,
                                  json_pack("{ss ss}", "kind", kinds[finding], "message", message));
}

static json_t *faults_json(const gridcert_coverage *coverage) {
    json_t *list = json_array();
    for (size_t k = 0; k < coverage->fault_count; k++) {
        const gridcert_fault *fault = &coverage->faults[k];
        list = cli_json_append(list, json_pack("{ss sb ss ss?}", "name", fault->name, "can_show",
                                               fault->can_show, "description", fault->description,
                                               "caught_by",
                                               fault->caught_by[0] ? fault->caught_by : NULL));
    }
    return list;
}

/* A strict audit has printed the missed faults already, as findings. */
static gridcert_status print_faults(const cli_arguments *arguments,
                                    const gridcert_coverage *coverage, gridcert_error *error) {
    gc_buffer hidden = {0};
    size_t showing = 0;
    for (size_t k = 0; k < coverage->fault_count; k++) {
        const gridcert_fault *fault = &coverage->faults[k];
        if (!fault->can_show) {
            gc_buffer_printf(&hidden, "%s%s", hidden.size ? ", " : "", fault->name);
            continue;
        }
        showing++;
        if (!fault->caught_by[0] && !cli_given(arguments, "strict"))
            cli_comment(arguments, "not caught: %s, a solution that %s", fault->name,
                        fault->description);
    }
    bool is_whole = !hidden.failed;
    if (is_whole && hidden.size)
        cli_comment(arguments, "cannot show with this puzzle and size: %s", hidden.data);
    gc_buffer_free(&hidden);
    if (!is_whole) return gc_out_of_memory(error);
    cli_comment(arguments, "tests: %zu; known faults caught: %zu of %zu", coverage->test_count,
                coverage->caught_count, showing);
    return GRIDCERT_OK;
}

static gridcert_status print_summary(const findings *f, const gridcert_coverage *coverage,
                                     const char *verdict, gridcert_error *error) {
    if (cli_given(f->arguments, "json"))
        return cli_print_json_with_reach(json_pack("{ss sI sO so}", "status", verdict, "tests",
                                                   (json_int_t)coverage->test_count, "findings",
                                                   f->list, "faults", faults_json(coverage)),
                                         &coverage->reach, error);
    cli_comment_on_reach(f->arguments, &coverage->reach);
    GC_TRY(print_faults(f->arguments, coverage, error));
    printf("s %s\n", verdict);
    return GRIDCERT_OK;
}

/* Kattis takes the folder's name as the problem's short name, which is letters and digits. */
static void advise_on_name(const char *folder) {
    char path[PATH_MAX], name[NAME_MAX + 1];
    if (!realpath(folder, path)) return;
    const char *given = strrchr(path, '/') + 1;
    size_t size = 0;
    for (const unsigned char *at = (const unsigned char *)given; *at && size < NAME_MAX; at++)
        if (isalnum(*at)) name[size++] = (char)tolower(*at);
    name[size] = '\0';
    if (strcmp(name, given) != 0)
        fprintf(stderr,
                "gridcert: verifyproblem rejects the name of the folder %s, which may have only "
                "a-z and 0-9; rename it, say to %s\n",
                folder, size ? name : "problem");
}

static gridcert_status write_or_audit(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_contest contest;
    GC_TRY(cli_contest(arguments, &contest, error));
    const char *audited = cli_text(arguments, "audit");
    const gridcert_options options = cli_options(arguments);
    const gridcert_layout layout = (gridcert_layout)cli_integer(arguments, "layout", 0);
    findings f = {arguments, cli_given(arguments, "json") ? json_array() : NULL};
    gridcert_coverage coverage;
    gridcert_status status = audited
                                 ? gridcert_audit(&contest, audited, cli_given(arguments, "strict"),
                                                  &options, print_finding, &f, &coverage, error)
                                 : gridcert_package_write(&contest, cli_text(arguments, "output"),
                                                          layout, &options, &coverage, error);
    cli_options_end();
    const char *verdict = status ? "WRONG" : "CORRECT";
    if (!audited) verdict = "WRITTEN";
    if (!audited && !status && layout != GRIDCERT_LAYOUT_OJ)
        advise_on_name(cli_text(arguments, "output"));
    if ((!status || status == GRIDCERT_WRONG) && print_summary(&f, &coverage, verdict, error))
        status = GRIDCERT_FAILED;
    json_decref(f.list);
    return status;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    bool is_audit = cli_given(arguments, "audit");
    if (is_audit == cli_given(arguments, "output"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give either -o DIR or --audit DIR");
    if (is_audit && cli_given(arguments, "layout"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--layout does not go with --audit");
    if (!is_audit && cli_given(arguments, "strict"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--strict goes only with --audit");
    return write_or_audit(arguments, error);
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "DIR", "write the package here", .use = {.access = CLI_WRITES_FOLDER},
     .letter = 'o'},
    /* In the order of gridcert_layout. */
    {"layout", CLI_CHOICE, "kattis|oj|kattis-2025-09",
     .help = "the format (default kattis, its legacy version)"},
    {"audit", CLI_TEXT, "DIR", .help = "judge the NAME.in and NAME.ans or NAME.out files here",
     .use = {.access = CLI_READS_FOLDER}},
    {"strict", CLI_FLAG, .help = "fail an audit that misses a known fault"},
    CLI_PROBLEM_OPTIONS,
    {0}};

const cli_command cli_command_tests = {
    .name = "tests",
    .usage =
        "(solve|maxx|knight) (-o DIR [--layout FORMAT] | --audit DIR [--strict]) [--max-side N]",
    .summary = "Write a certified test package, or audit existing tests",
    .details =
        "An audit is exit 1 if an input is invalid or an answer is wrong or missing. It also\n"
        "lists the known faults that the tests would let through.\n",
    .options = options,
    .shared = CLI_PROBLEM | CLI_LIMITS,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};

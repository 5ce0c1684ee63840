#include "src/cli/problem.h"

typedef struct findings {
    const cli_arguments *arguments;
    json_t *list; /* NULL without --json, and after a failed allocation. */
} findings;

static void print_finding(void *context, gridcert_finding finding, const char *message) {
    static const char *const kinds[] = {[GRIDCERT_FINDING_INVALID_INPUT] = "invalid input",
                                        [GRIDCERT_FINDING_MISSING_ANSWER] = "missing answer",
                                        [GRIDCERT_FINDING_WRONG_ANSWER] = "wrong answer"};
    findings *f = context;
    cli_progress_clear();
    cli_comment(f->arguments, "%s: %s", kinds[finding], message);
    if (!f->list) return;
    json_t *entry = json_pack("{ss ss}", "kind", kinds[finding], "message", message);
    if (json_array_append_new(f->list, entry) == 0) return;
    json_decref(f->list);
    f->list = NULL;
}

static json_t *faults_json(const gridcert_coverage *coverage) {
    json_t *list = json_array();
    for (size_t i = 0; i < coverage->fault_count; i++) {
        const gridcert_fault *fault = &coverage->faults[i];
        json_t *entry =
            json_pack("{ss ss ss?}", "name", fault->name, "description", fault->description,
                      "caught_by", fault->caught_by[0] ? fault->caught_by : NULL);
        if (json_array_append_new(list, entry) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

static gridcert_status print_summary(const findings *f, const gridcert_coverage *coverage,
                                     const char *verdict, gridcert_error *error) {
    if (cli_given(f->arguments, "json"))
        return cli_print_json(json_pack("{ss sI sO so}", "status", verdict, "tests",
                                        (json_int_t)coverage->test_count, "findings", f->list,
                                        "faults", faults_json(coverage)),
                              error);
    for (size_t i = 0; i < coverage->fault_count; i++)
        if (!coverage->faults[i].caught_by[0])
            cli_comment(f->arguments, "not caught: %s, a solution that %s",
                        coverage->faults[i].name, coverage->faults[i].description);
    cli_comment(f->arguments, "tests: %zu; known faults caught: %zu of %zu", coverage->test_count,
                coverage->caught_count, coverage->fault_count);
    printf("s %s\n", verdict);
    return GRIDCERT_OK;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_problem problem;
    gridcert_status status = cli_problem(arguments, &problem, error);
    if (status) return status;
    const char *folder = cli_text(arguments, "output"), *audited = cli_text(arguments, "audit");
    if (!folder == !audited)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give either -o DIR or --audit DIR");
    if (audited && (cli_given(arguments, "layout") || cli_given(arguments, "max-side")))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--layout and --max-side do not go with --audit");

    gridcert_package_options options = {.limits = cli_options(arguments),
                                        .layout =
                                            (gridcert_layout)cli_integer(arguments, "layout", 0),
                                        .max_side = cli_integer(arguments, "max-side", 0)};
    findings f = {arguments, cli_given(arguments, "json") ? json_array() : NULL};
    gridcert_coverage coverage;
    status = audited ? gridcert_audit(problem, audited, &options.limits, print_finding, &f,
                                      &coverage, error)
                     : gridcert_package_write(problem, folder, &options, &coverage, error);
    cli_options_end();
    const char *verdict = !audited ? "WRITTEN" : status ? "WRONG" : "CORRECT";
    if ((!status || status == GRIDCERT_WRONG) && print_summary(&f, &coverage, verdict, error))
        status = GRIDCERT_FAILED;
    json_decref(f.list);
    return status;
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "DIR", "write the package here", .letter = 'o'},
    {"layout", CLI_CHOICE, "kattis|oj", .help = "for problemtools (default) or online-judge-tools"},
    {"max-side", CLI_INTEGER, "N", "use no board with a longer side", .least = 1,
     .most = INT32_MAX},
    {"audit", CLI_TEXT, "DIR", .help = "judge the NAME.in and NAME.ans or NAME.out files here"},
    {0}};

const cli_command cli_command_tests = {
    .name = "tests",
    .usage = "(maxx|knight) (-o DIR [--layout kattis|oj] [--max-side N] | --audit DIR)",
    .summary = "Write a certified test package, or audit existing tests",
    .details =
        "An audit is exit 1 if an input is invalid or an answer is wrong or missing. It also\n"
        "lists the known faults that the tests would let through.\n",
    .options = options,
    .shared = CLI_JSON | CLI_SEED | CLI_TIME_LIMIT,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};

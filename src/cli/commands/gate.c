#include "src/cli/problem.h"

#include <gridcert/gate.h>

static json_t *failure_json(const gridcert_gate_test *test) {
    const gridcert_gate_failure *f = test->failure;
    return json_pack("{ss ss ss sb ss ss ss ss ss ss? sb ss?}", "test", test->name, "outcome",
                     test->outcome_name, "reason", f->reason, "minimal", f->minimal, "input",
                     f->input, "expected", f->expected, "actual", f->actual, "stderr",
                     f->diagnostics, "picture", f->picture, "saved", *f->saved ? f->saved : NULL,
                     "flaky", f->is_flaky, "same_input_as", f->repeats);
}

static json_t *report_json(const gridcert_gate_report *report, const char *verdict) {
    json_t *failures = json_array();
    for (size_t k = 0; k < report->run; k++)
        if (report->tests[k].failure)
            failures = cli_json_append(failures, failure_json(&report->tests[k]));
    return json_pack("{ss sI sI so}", "status", verdict, "planned", (json_int_t)report->planned,
                     "run", (json_int_t)report->run, "failures", failures);
}

static gridcert_status print_report(const cli_arguments *arguments,
                                    const gridcert_gate_report *report, gridcert_status status,
                                    gridcert_error *error) {
    static const char *const verdicts[] = {
        [GRIDCERT_OK] = "PASSED", [GRIDCERT_WRONG] = "FAILED", [GRIDCERT_UNDECIDED] = "UNDECIDED"};
    if (cli_given(arguments, "json"))
        return cli_print_json_with_reach(report_json(report, verdicts[status]), &report->reach,
                                         error);
    if (!cli_given(arguments, "cases")) cli_comment_on_reach(arguments, &report->reach);
    if (!cli_given(arguments, "quiet")) gridcert_gate_describe(report, stdout);
    printf("s %s\n", verdicts[status]);
    return GRIDCERT_OK;
}

static gridcert_status gate(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_contest contest;
    GC_TRY(cli_contest(arguments, &contest, error));
    gridcert_gate_options options = {
        .limits = cli_options(arguments),
        .output_limit = (uint64_t)cli_integer(arguments, "output-limit", 0),
        .random_tests = (uint64_t)cli_integer(arguments, "random", 0),
        .skips_random = cli_integer(arguments, "random", 1) == 0,
        .max_failures = (uint64_t)cli_integer(arguments, "max-failures", 0),
        .cases = cli_text(arguments, "cases"),
        .save = cli_text(arguments, "save")};
    /* These are each test's limits, and not the command's. */
    options.limits.time_limit = cli_seconds(arguments, "time-limit", 0);
    options.limits.time_spent = 0;
    options.limits.memory_limit = (uint64_t)cli_integer(arguments, "memory-limit", 0);
    gridcert_gate_report *report;
    gridcert_status status =
        gridcert_gate(&contest, (const char *const *)arguments->program, &options, &report, error);
    cli_options_end();
    if (!report) return status;
    const char *junit = cli_text(arguments, "junit");
    if (!cli_takes_stdout(arguments, "junit") && print_report(arguments, report, status, error))
        status = GRIDCERT_FAILED;
    if (junit && gridcert_gate_write_junit(report, junit, error)) status = GRIDCERT_FAILED;
    gridcert_gate_report_free(report);
    return status;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    if (cli_given(arguments, "cases") &&
        (cli_given(arguments, "max-side") || cli_given(arguments, "random")))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--max-side and --random do not go with --cases");
    return gate(arguments, error);
}

static const cli_option options[] = {
    {"junit", CLI_TEXT, "FILE", .help = "write the report as JUnit XML too",
     .use = {CLI_WRITES_FILE, .form = &gc_report_form}},
    CLI_PROBLEM_OPTIONS,
    {"save", CLI_TEXT, "DIR", .help = "keep each failing input and its answer here",
     .use = {.access = CLI_WRITES_FOLDER}},
    {"cases", CLI_TEXT, "DIR", .help = "run only the NAME.in files here",
     .use = {.access = CLI_READS_FOLDER}},
    {"random", CLI_INTEGER, "N", "add N random tests (default 100)", .most = 1000000},
    {"max-failures", CLI_INTEGER, "N", "stop after N failures (default 1)", .least = 1,
     .most = INT32_MAX},
    {"time-limit", CLI_SECONDS, "SECONDS", .help = "wall time for each test (default 5)"},
    {"memory-limit", CLI_INTEGER, "MIB", "resident memory for each test (default 1024)", .least = 1,
     .most = INT32_MAX},
    {"output-limit", CLI_INTEGER, "KIB", "output for each test (default 1024)", .least = 1,
     .most = 1 << 18},
    {0}};

const cli_command cli_command_gate = {
    .name = "gate",
    .usage = "(solve|maxx|knight) [--junit FILE] [--max-side N] [--save DIR] [--cases DIR] -- "
             "COMMAND...",
    .summary = "Test a solution, and shrink any input on which it fails",
    .details = "COMMAND runs without a shell, once for each test, with the input on its stdin.\n",
    .options = options,
    .shared = CLI_PROBLEM | CLI_THREADS | CLI_SEED,
    .least_operands = 1,
    .most_operands = 1,
    .takes_program = true,
    .run = run,
};

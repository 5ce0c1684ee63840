#include "src/cli/problem.h"

#include <gridcert/gate.h>

#include <string.h>

static json_t *failures_json(const gridcert_gate_report *report) {
    json_t *list = json_array();
    for (size_t i = 0; i < report->run; i++) {
        const gridcert_gate_test *test = &report->tests[i];
        const gridcert_gate_failure *f = test->failure;
        if (!f) continue;
        json_t *entry = json_pack("{ss ss ss sb ss ss ss ss ss ss?}", "test", test->name, "outcome",
                                  gridcert_outcome_name(test->outcome), "reason", f->reason,
                                  "minimal", f->minimal, "input", f->input, "expected", f->expected,
                                  "actual", f->actual, "stderr", f->diagnostics, "picture",
                                  f->picture, "saved", *f->saved ? f->saved : NULL);
        if (json_array_append_new(list, entry) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

static gridcert_status print_report(const cli_arguments *arguments,
                                    const gridcert_gate_report *report, gridcert_status status,
                                    gridcert_error *error) {
    const char *verdict = !status ? "PASSED" : status == GRIDCERT_WRONG ? "FAILED" : "UNDECIDED";
    if (cli_given(arguments, "json"))
        return cli_print_json(json_pack("{ss sI sI so}", "status", verdict, "planned",
                                        (json_int_t)report->planned, "run", (json_int_t)report->run,
                                        "failures", failures_json(report)),
                              error);
    if (!cli_given(arguments, "quiet")) gridcert_gate_describe(report, stdout);
    printf("s %s\n", verdict);
    return GRIDCERT_OK;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    gridcert_problem problem;
    gridcert_status status = cli_problem(arguments, &problem, error);
    if (status) return status;
    if (cli_given(arguments, "cases") &&
        (cli_given(arguments, "max-side") || cli_given(arguments, "random")))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--max-side and --random do not go with --cases");
    gridcert_gate_options options = {
        .limits = cli_options(arguments),
        .output_limit = (uint64_t)cli_integer(arguments, "output-limit", 0),
        .max_side = cli_integer(arguments, "max-side", 0),
        .random_tests = (uint64_t)cli_integer(arguments, "random", 0),
        .max_failures = (uint64_t)cli_integer(arguments, "max-failures", 0),
        .cases = cli_text(arguments, "cases"),
        .save = cli_text(arguments, "save")};
    gridcert_gate_report *report;
    status =
        gridcert_gate(problem, (const char *const *)arguments->program, &options, &report, error);
    cli_options_end();
    if (!report) return status;
    const char *junit = cli_text(arguments, "junit");
    bool stdout_taken = junit && strcmp(junit, "-") == 0;
    if (!stdout_taken && print_report(arguments, report, status, error)) status = GRIDCERT_FAILED;
    if (junit && gridcert_gate_write_junit(report, junit, error)) status = GRIDCERT_FAILED;
    gridcert_gate_report_free(report);
    return status;
}

static const cli_option options[] = {
    {"junit", CLI_TEXT, "FILE", .help = "write the report as JUnit XML too"},
    {"max-side", CLI_INTEGER, "N", "use no board with a longer side", .least = 1,
     .most = INT32_MAX},
    {"save", CLI_TEXT, "DIR", .help = "keep each failing input and its answer here"},
    {"cases", CLI_TEXT, "DIR", .help = "run only the NAME.in files here"},
    {"random", CLI_INTEGER, "N", "add N random tests (default 100)", .least = 1, .most = 1000000},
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
    .usage = "(maxx|knight) [--junit FILE] [--max-side N] [--save DIR] [--cases DIR] -- COMMAND...",
    .summary = "Test a solution, and shrink any input on which it fails",
    .details = "COMMAND runs without a shell, once for each test, with the input on its stdin.\n",
    .options = options,
    .shared = CLI_JSON | CLI_SEED,
    .least_operands = 1,
    .most_operands = 1,
    .takes_program = true,
    .run = run,
};

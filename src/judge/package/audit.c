#include "models/support/error.h"
#include "models/support/file.h"
#include "models/support/reader.h"
#include "src/judge/problems/problem.h"
#include "src/judge/problems/text.h"

#include <string.h>
#include <unistd.h>

typedef struct audit {
    gc_judge judge;
    gridcert_audit_found *found;
    void *context;
    size_t findings;
} audit;

static void report(audit *a, gridcert_finding finding, const gridcert_error *what) {
    char line[GRIDCERT_MESSAGE_SIZE];
    gc_printable_line(what->message, strlen(what->message), line, sizeof line);
    if (a->found) a->found(a->context, finding, line);
    a->findings++;
}

/* Reads a file however it was saved, as plain UTF-8. */
static gridcert_status read_text(const char *path, gc_buffer *text, gridcert_error *error) {
    gc_buffer bytes = {0};
    gridcert_status status = gc_file_read(path, GC_MAX_TEST_BYTES, &bytes, error);
    gc_reader reader;
    gc_reader_from_memory(&reader, bytes.data, bytes.size, path);
    for (int byte; !status && (byte = gc_reader_take(&reader)) != EOF;)
        gc_buffer_append(text, &(char){(char)byte}, 1);
    gc_buffer_free(&bytes);
    return !status && text->failed ? gc_out_of_memory(error) : status;
}

static gridcert_status judge_answer_file(audit *a, const gc_test *test, const char *path,
                                         gridcert_error *error) {
    gc_buffer stated = {0};
    gc_difference difference;
    gridcert_status status = read_text(path, &stated, error);
    if (!status && !gc_same_words(&test->answer, &stated, &difference)) {
        gc_describe(error, "%s: %s", path, difference.text);
        report(a, GRIDCERT_FINDING_WRONG_ANSWER, error);
    }
    gc_buffer_free(&stated);
    return status;
}

static gridcert_status judge_answers(audit *a, const gc_test *test, const char *input_path,
                                     gridcert_error *error) {
    const char *const suffixes[] = {"ans", "out"};
    int stem = (int)(strlen(input_path) - strlen("in")), present = 0;
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++) {
        char path[PATH_MAX + 1];
        snprintf(path, sizeof path, "%.*s%s", stem, input_path, suffixes[i]);
        if (access(path, F_OK) != 0) continue;
        present++;
        gridcert_status status = judge_answer_file(a, test, path, error);
        if (status) return status;
    }
    if (present) return GRIDCERT_OK;
    gc_describe(error, "%s has no .ans or .out file beside it", input_path);
    report(a, GRIDCERT_FINDING_MISSING_ANSWER, error);
    return GRIDCERT_OK;
}

/* An invalid input that can still be read has its answer judged too. */
static gridcert_status judge_test(audit *a, gc_test *test, const char *path,
                                  gridcert_coverage *coverage, gridcert_error *error) {
    gridcert_status status = gc_judge_validate(&a->judge, &test->input, path, error);
    if (status == GRIDCERT_WRONG)
        report(a, GRIDCERT_FINDING_INVALID_INPUT, error);
    else if (status)
        return status;
    status = gc_judge_answer(&a->judge, test, path, error);
    if (status == GRIDCERT_BAD_INPUT) return GRIDCERT_OK;
    if (!status) status = judge_answers(a, test, path, error);

    /* The faulty solutions read only plain text. */
    bool solved;
    test->input.size = 0;
    if (!status) status = read_text(path, &test->input, error);
    return status ? status : gc_coverage_add(&a->judge, test, coverage, &solved, error);
}

gridcert_status gridcert_audit(gridcert_problem problem, const char *folder,
                               const gridcert_options *options, gridcert_audit_found *found,
                               void *context, gridcert_coverage *coverage, gridcert_error *error) {
    gridcert_error own;
    if (!error) error = &own;
    audit a = {.found = found, .context = context};
    gc_budget budget = gc_budget_start(options);
    gridcert_status status = gc_judge_start(&a.judge, problem, 0, 0, error);
    if (status) return status;
    gc_coverage_start(&a.judge, coverage);
    gc_paths inputs = {0};
    status = gc_find_inputs(folder, &inputs, error);
    if (!status && !inputs.count)
        status = gc_fail(error, GRIDCERT_BAD_INPUT, "%s holds no NAME.in file", folder);
    for (size_t i = 0; !status && i < inputs.count; i++) {
        gc_budget_progress(&budget, "auditing", i, inputs.count);
        gc_test test = {0};
        status = gc_budget_poll(&budget, error);
        if (!status) status = gc_test_load(folder, inputs.paths[i], &test, error);
        if (!status) status = judge_test(&a, &test, inputs.paths[i], coverage, error);
        gc_test_free(&test);
        coverage->test_count++;
    }
    gc_paths_free(&inputs);
    if (status || !a.findings) return status;
    return gc_fail(error, GRIDCERT_WRONG, "the tests in %s have %zu %s", folder, a.findings,
                   a.findings == 1 ? "error" : "errors");
}

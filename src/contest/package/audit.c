#include "models/base/file.h"
#include "models/base/reader.h"
#include "src/contest/problems/coverage.h"
#include "src/contest/problems/text.h"

#include <string.h>
#include <unistd.h>

enum { BYTES_PER_POLL = 1 << 20 };

typedef struct audit {
    gc_judge *judge;
    gridcert_coverage *coverage;
    gridcert_audit_found *found;
    void *context;
    size_t findings;
    bool is_strict;
} audit;

static void report(audit *a, gridcert_finding finding, const gridcert_error *what) {
    char line[GRIDCERT_MESSAGE_SIZE];
    gc_printable_line(what->message, strlen(what->message), line, sizeof line);
    if (a->found) a->found(a->context, finding, line);
    a->findings++;
}

/* Replaces a file's bytes by its text, as plain UTF-8. GRIDCERT_WRONG if they are not text. */
static gridcert_status decode(const audit *a, gc_buffer *bytes, const char *path,
                              gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_memory(&reader, bytes->data, bytes->size, path);
    gc_buffer text = {0};
    gridcert_status status = GRIDCERT_OK;
    for (int byte; !status && !text.failed && (byte = gc_reader_take(&reader)) != EOF;) {
        gc_buffer_append(&text, &(char){(char)byte}, 1);
        if (text.size % BYTES_PER_POLL == 0) status = gc_budget_poll(&a->judge->budget, error);
    }
    if (text.failed) status = gc_out_of_memory(error);
    if (!status && gc_reader_finish(&reader, "the text", error)) status = GRIDCERT_WRONG;
    gc_buffer_free(bytes);
    *bytes = text;
    return status;
}

/* An output validator needs no board in the answer file, so the value alone is enough. */
static bool is_bare_value(const audit *a, const gc_test *test, const gc_buffer *stated) {
    gc_buffer value = {.data = test->answer.data, .size = strcspn(test->answer.data, "\n")};
    return a->judge->contest.wants_board && !gc_compare_words(&value, stated, NULL, NULL);
}

static gridcert_status mark_answer(const audit *a, const gc_test *test, const char *path,
                                   gc_buffer *stated, gridcert_error *error) {
    GC_TRY(gc_file_read(path, GC_MAX_TEST_BYTES, NULL, stated, error));
    GC_TRY(decode(a, stated, path, error));
    if (is_bare_value(a, test, stated)) return GRIDCERT_OK;
    gridcert_error reason;
    gridcert_status status = a->judge->problem->mark(a->judge, test, stated, &reason);
    return status ? gc_fail(error, status, "%s: %s", path, reason.message) : GRIDCERT_OK;
}

static gridcert_status judge_answers(audit *a, const gc_test *test, const char *input_path,
                                     gridcert_error *error) {
    const char *const suffixes[] = {"ans", "out"};
    int stem = (int)(strlen(input_path) - strlen("in"));
    bool has_answer = false;
    for (size_t k = 0; k < sizeof suffixes / sizeof *suffixes; k++) {
        char path[PATH_MAX + 1];
        snprintf(path, sizeof path, "%.*s%s", stem, input_path, suffixes[k]);
        if (access(path, F_OK) != 0) continue;
        has_answer = true;
        gc_buffer stated = {0};
        gridcert_status status = mark_answer(a, test, path, &stated, error);
        gc_buffer_free(&stated);
        if (status == GRIDCERT_WRONG)
            report(a, GRIDCERT_FINDING_WRONG_ANSWER, error);
        else
            GC_TRY(status);
    }
    if (has_answer) return GRIDCERT_OK;
    gc_describe(error, "%s has no .ans or .out file beside it", input_path);
    report(a, GRIDCERT_FINDING_MISSING_ANSWER, error);
    return GRIDCERT_OK;
}

/* An invalid input that can still be answered has its answer judged too. */
static gridcert_status judge_test(audit *a, gc_test *test, const char *path,
                                  gridcert_error *error) {
    gridcert_status validity = gc_judge_validate(a->judge, &test->input, path, error);
    if (validity == GRIDCERT_WRONG)
        report(a, GRIDCERT_FINDING_INVALID_INPUT, error);
    else
        GC_TRY(validity);
    gridcert_status status = gc_judge_answer(a->judge, test, path, error);
    if (validity && (status == GRIDCERT_BAD_INPUT || status == GRIDCERT_UNDECIDED))
        return gc_budget_poll(&a->judge->budget, error);
    GC_TRY(status);
    GC_TRY(judge_answers(a, test, path, error));

    /* The package's solutions read only plain text. */
    GC_TRY(decode(a, &test->input, path, error));
    bool solved;
    return gc_coverage_add(a->judge, test, a->coverage, &solved, error);
}

static gridcert_status judge_tests(audit *a, const char *folder, const gc_paths *inputs,
                                   gridcert_error *error) {
    for (size_t k = 0; k < inputs->count; k++) {
        gc_budget_progress(&a->judge->budget, "auditing", k, inputs->count);
        GC_TRY(gc_budget_poll(&a->judge->budget, error));
        gc_test test = {0};
        gridcert_status status = gc_test_load(folder, inputs->items[k], &test, error);
        if (!status) status = judge_test(a, &test, inputs->items[k], error);
        gc_test_free(&test);
        GC_TRY(status);
        a->coverage->test_count++;
    }
    return GRIDCERT_OK;
}

/* A fault is missed if the judge's own tests of that size catch it and these do not. */
static gridcert_status find_missed_faults(audit *a, gridcert_error *error) {
    gridcert_coverage with_own = *a->coverage;
    gc_suite suite = {0};
    bool all_caught = with_own.caught_count == with_own.fault_count;
    gridcert_status status = all_caught ? GRIDCERT_OK : gc_judge_choose(a->judge, &suite, error);
    if (!status) status = gc_coverage_add_own(a->judge, &suite, &with_own, error);
    gc_suite_free(&suite);
    GC_TRY(status);
    for (size_t k = 0; k < a->coverage->fault_count; k++) {
        gridcert_fault *fault = &a->coverage->faults[k];
        fault->can_show = with_own.faults[k].can_show;
        if (!a->is_strict || fault->caught_by[0] || !fault->can_show) continue;
        gc_describe(error, "%s, a solution that %s", fault->name, fault->description);
        report(a, GRIDCERT_FINDING_MISSED_FAULT, error);
    }
    return GRIDCERT_OK;
}

static gridcert_status run_audit(audit *a, const char *folder, gc_paths *inputs,
                                 gridcert_error *error) {
    gc_coverage_start(a->judge, a->coverage);
    GC_TRY(gc_find_tests(folder, &a->judge->budget, inputs, error));
    GC_TRY(judge_tests(a, folder, inputs, error));
    GC_TRY(find_missed_faults(a, error));
    if (!a->findings) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_WRONG, "the tests in %s have %zu %s", folder, a->findings,
                   a->findings == 1 ? "error" : "errors");
}

gridcert_status gridcert_audit(const gridcert_contest *contest, const char *folder, bool is_strict,
                               const gridcert_options *options, gridcert_audit_found *found,
                               void *context, gridcert_coverage *coverage, gridcert_error *error) {
    gridcert_error own;
    gc_judge judge;
    audit a = {&judge, coverage, found, context, .is_strict = is_strict};
    gc_paths inputs = {0};
    gridcert_status status = gc_judge_begin(&judge, contest, options, GC_READY_TO_SOLVE, error);
    if (!status) status = run_audit(&a, folder, &inputs, error ? error : &own);
    gc_paths_free(&inputs);
    coverage->reach = gc_judge_end(&judge);
    return status;
}

/* A package is laid out twice: once to see that it replaces nothing, and once to write it. */
#include "models/support/error.h"
#include "models/support/file.h"
#include "src/judge/package/extract.h"
#include "src/judge/problems/maxx.h"
#include "src/judge/problems/text.h"

#include <gridcert/theorem.h>

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

typedef struct layout {
    const char *samples, *tests, *answer_suffix;
    const char *descriptions; /* NULL puts them beside the tests. */
    const char *statement, *validator, *accepted, *wrong, *crashing;
} layout;

static const layout layouts[] = {
    [GRIDCERT_LAYOUT_KATTIS] = {"data/sample", "data/secret", "ans", NULL,
                                "problem_statement/problem.en.tex", "input_validators/validate.c",
                                "submissions/accepted/solution.c", "submissions/wrong_answer",
                                "submissions/run_time_error"},
    /* oj refuses any file in test/ that is not an input or an output. */
    [GRIDCERT_LAYOUT_OJ] = {"test", "test", "out", "descriptions", "problem.md", "validate.c",
                            "solution.c", "wrong", "wrong"},
};

typedef struct writer {
    gc_judge judge;
    gc_suite suite;
    gc_budget budget;
    const gridcert_coverage *coverage;
    const layout *layout;
    const char *folder;
    bool writing;
    size_t inputs_in_place;
    gc_buffer text; /* Of the next file. */
    gridcert_status status;
    gridcert_error *error;
} writer;

static gridcert_status compare(const char *path, const gc_buffer *text, gridcert_error *error) {
    gc_buffer present = {0};
    gridcert_status status = gc_file_read(path, text->size, &present, error);
    if (status == GRIDCERT_BAD_INPUT || (!status && !gc_same_bytes(&present, text)))
        status =
            gc_fail(error, GRIDCERT_BAD_INPUT,
                    "%s exists and is not this package's file; give an empty or new folder", path);
    gc_buffer_free(&present);
    return status;
}

static gridcert_status create(char *path, const gc_buffer *text, gridcert_error *error) {
    char *slash = strrchr(path, '/');
    *slash = '\0';
    gridcert_status status = gc_make_folder(path, error);
    *slash = '/';
    return status ? status : gc_file_write(path, text->data, text->size, error);
}

/* Makes a file of `w->text` and empties that. Returns whether the file was there already. */
__attribute__((format(printf, 2, 3))) static bool emit(writer *w, const char *format, ...) {
    char name[2 * GRIDCERT_TEST_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    gc_buffer path = {0};
    gc_buffer_printf(&path, "%s/%s", w->folder, name);
    if (!w->status && (path.failed || w->text.failed)) w->status = gc_out_of_memory(w->error);
    if (!w->status) w->status = gc_budget_poll(&w->budget, w->error);
    struct stat file;
    bool exists = !w->status && lstat(path.data, &file) == 0;
    if (exists && !w->writing) w->status = compare(path.data, &w->text, w->error);
    if (!w->status && !exists && w->writing) w->status = create(path.data, &w->text, w->error);
    gc_buffer_free(&path);
    w->text.size = 0;
    return exists;
}

static void emit_test(writer *w, const gc_test *test) {
    const char *folder = test->sample ? w->layout->samples : w->layout->tests;
    gc_buffer_append(&w->text, test->input.data, test->input.size);
    w->inputs_in_place += emit(w, "%s/%s.in", folder, test->name);
    gc_buffer_append(&w->text, test->answer.data, test->answer.size);
    emit(w, "%s/%s.%s", folder, test->name, w->layout->answer_suffix);
    gc_buffer_printf(&w->text, "%s.\n", test->description);
    emit(w, "%s/%s.desc", w->layout->descriptions ? w->layout->descriptions : folder, test->name);
    if (w->status || w->judge.problem != &gc_maxx_problem) return;
    w->status = gc_maxx_certify(&test->input, &w->text, w->error);
    emit(w, "certificates/%s.cert", test->name);
}

static void emit_programs(writer *w) {
    gc_extract_validator(&w->judge, &w->text);
    emit(w, "%s", w->layout->validator);
    gc_extract_solution(&w->judge, NULL, &w->text);
    emit(w, "%s", w->layout->accepted);
    for (size_t i = 0; i < w->coverage->fault_count; i++) {
        const gridcert_fault *fault = &w->coverage->faults[i];
        if (!fault->caught_by[0]) continue;
        gc_extract_solution(&w->judge, fault, &w->text);
        emit(w, "%s/%s.c", fault->crashes ? w->layout->crashing : w->layout->wrong, fault->name);
    }
}

static void emit_readme(writer *w) {
    gc_buffer_puts(&w->text, "# ");
    gc_extract_title(&w->judge, &w->text);
    gc_buffer_printf(&w->text,
                     "\n\nWritten by `gridcert tests %s --layout %s --max-side %" PRId64
                     " --seed %" PRIu64 "`.\n\n",
                     w->judge.problem->name, w->layout->descriptions ? "oj" : "kattis",
                     w->judge.max_side, w->judge.seed);
    gc_buffer_puts(
        &w->text, w->judge.problem == &gc_maxx_problem
                      ? "Each answer has a certificate of the same name, which cites the theorem.\n"
                        "`gridcert-check certificates/*.cert` verifies them all.\n"
                      : "Each answer was found twice: by breadth-first search, and from the\n"
                        "adjacency matrix.\n");
    gc_buffer_puts(&w->text, "\n| Wrong solution | Its fault | First test that rejects it |\n"
                             "| --- | --- | --- |\n");
    for (size_t i = 0; i < w->coverage->fault_count; i++) {
        const gridcert_fault *fault = &w->coverage->faults[i];
        if (fault->caught_by[0])
            gc_buffer_printf(&w->text, "| %s | %s | %s |\n", fault->name, fault->description,
                             fault->caught_by);
    }
    emit(w, "README.md");
}

/* Judges tell problems apart by the UUID. This one is of version 8, from the tests' inputs. */
static void emit_metadata(writer *w) {
    uint64_t hash = 0;
    for (size_t i = 0; i < w->suite.count; i++)
        hash = gc_hash_bytes(hash, &w->suite.tests[i].input);
    uint64_t more = gc_mix(~hash);
    gc_buffer_puts(&w->text, "name: ");
    gc_extract_title(&w->judge, &w->text);
    gc_buffer_printf(&w->text,
                     "\nuuid: %08" PRIx64 "-%04" PRIx64 "-8%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64
                     "\nsource: gridcert\n",
                     hash >> 32, hash >> 16 & 0xffff, hash & 0xfff, more & 0xfff, more >> 16);
    emit(w, "problem.yaml");
}

static void emit_all(writer *w) {
    bool kattis = w->layout == &layouts[GRIDCERT_LAYOUT_KATTIS];
    for (size_t i = 0; i < w->suite.count; i++) {
        if (w->writing) gc_budget_progress(&w->budget, "writing tests", i, w->suite.count);
        emit_test(w, &w->suite.tests[i]);
    }
    if (w->judge.problem == &gc_maxx_problem) {
        size_t size;
        const char *theorem = gridcert_theorem_certificate(&size);
        gc_buffer_append(&w->text, theorem, size);
        emit(w, "certificates/theorem.cert");
    }
    emit_programs(w);
    gc_extract_statement(&w->judge, kattis, &w->text);
    emit(w, "%s", w->layout->statement);
    emit_readme(w);
    if (kattis) emit_metadata(w);
}

/* Tests left from another package would be judged with these. */
static gridcert_status refuse_other_tests(const writer *w, gridcert_error *error) {
    struct stat folder;
    if (stat(w->folder, &folder) != 0) return GRIDCERT_OK;
    gc_paths inputs = {0};
    gridcert_status status = gc_find_inputs(w->folder, &inputs, error);
    if (!status && inputs.count > w->inputs_in_place)
        status = gc_fail(error, GRIDCERT_BAD_INPUT,
                         "%s holds tests that are not this package's; give an empty or new folder",
                         w->folder);
    gc_paths_free(&inputs);
    return status;
}

/* The package's own validator and accepted solution must agree with each test. */
static gridcert_status prepare(writer *w, gridcert_coverage *coverage, gridcert_error *error) {
    gc_coverage_start(&w->judge, coverage);
    gridcert_status status = gc_judge_suite(&w->judge, &w->suite, error);
    coverage->test_count = w->suite.count;
    for (size_t i = 0; !status && i < w->suite.count; i++) {
        const gc_test *test = &w->suite.tests[i];
        bool solved = false;
        status = gc_budget_poll(&w->budget, error);
        if (!status && gc_judge_validate(&w->judge, &test->input, test->name, error))
            status = GRIDCERT_FAILED;
        if (!status) status = gc_coverage_add(&w->judge, test, coverage, &solved, error);
        if (!status && !solved)
            status = gc_fail(error, GRIDCERT_FAILED, "the accepted solution fails %s", test->name);
    }
    return status;
}

gridcert_status gridcert_package_write(gridcert_problem problem, const char *folder,
                                       const gridcert_package_options *options,
                                       gridcert_coverage *coverage, gridcert_error *error) {
    const gridcert_package_options defaults = {0};
    if (!options) options = &defaults;
    if (options->layout != GRIDCERT_LAYOUT_KATTIS && options->layout != GRIDCERT_LAYOUT_OJ)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no layout %d", (int)options->layout);
    if (!folder[0] || strcmp(folder, "-") == 0)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a package needs a folder, not '%s'", folder);
    writer w = {.budget = gc_budget_start(&options->limits),
                .coverage = coverage,
                .layout = &layouts[options->layout],
                .folder = folder,
                .error = error};
    w.status = gc_judge_start(&w.judge, problem, options->max_side, options->limits.seed, error);
    if (!w.status) w.status = prepare(&w, coverage, error);
    if (!w.status) emit_all(&w);
    if (!w.status) w.status = refuse_other_tests(&w, error);
    w.writing = true;
    if (!w.status) emit_all(&w);
    gc_suite_free(&w.suite);
    gc_buffer_free(&w.text);
    return w.status;
}

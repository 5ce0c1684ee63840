/* A package is laid out twice: once to see that it replaces nothing, and once to write it. */
#include "models/base/file.h"
#include "models/puzzle/board.h"
#include "src/contest/package/description.h"
#include "src/contest/package/sources.h"
#include "src/contest/problems/coverage.h"
#include "src/contest/problems/maxx.h"
#include "src/contest/problems/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { KIB = 1024, USUAL_CODE_KIB = 128 };

typedef struct layout {
    const char *name;
    const char *samples, *tests, *answer_suffix;
    const char *descriptions; /* NULL puts them beside the tests. */
    const char *statement, *input_validator, *output_validator, *accepted, *wrong, *crashing;
} layout;

static const layout layouts[] = {
    [GRIDCERT_LAYOUT_KATTIS] = {"kattis", "data/sample", "data/secret", "ans", NULL,
                                "problem_statement/problem.en.tex", "input_validators/validate.c",
                                "output_validators/board/validate.c",
                                "submissions/accepted/solution.c", "submissions/wrong_answer",
                                "submissions/run_time_error"},
    /* oj refuses any file in test/ that is not an input or an output. */
    [GRIDCERT_LAYOUT_OJ] = {"oj", "test", "test", "out", "descriptions", "problem.md", "validate.c",
                            "judge.c", "solution.c", "wrong", "wrong"},
    /* Here wrong_answer/ and run_time_error/ speak of every test, not of the first that fails. */
    [GRIDCERT_LAYOUT_KATTIS_2025_09] = {"kattis-2025-09", "data/sample", "data/secret", "ans", NULL,
                                        "statement/problem.en.tex", "input_validators/validate.c",
                                        "output_validator/validate.c",
                                        "submissions/accepted/solution.c", "submissions/rejected",
                                        "submissions/rejected"},
};

typedef struct writer {
    gc_judge *judge;
    gc_suite suite;
    gridcert_coverage *coverage;
    gridcert_layout format;
    const layout *layout;
    const char *folder;
    bool is_writing;
    size_t files_in_place, inputs_in_place; /* Found by the first pass. */
    size_t longest_solution;
    gc_buffer text, path; /* Of the next file. */
    gridcert_error *error;
} writer;

static gridcert_status compare(const char *path, const gc_buffer *text, gridcert_error *error) {
    gc_buffer present = {0};
    gridcert_status status = gc_file_read(path, text->size, NULL, &present, error);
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

/* Makes a file of `w->text`, and empties that. */
__attribute__((format(printf, 2, 3))) static gridcert_status emit(writer *w, const char *format,
                                                                  ...) {
    char name[2 * GRIDCERT_TEST_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    w->path.size = 0;
    gc_buffer_printf(&w->path, "%s/%s", w->folder, name);
    if (w->path.failed || w->text.failed) return gc_out_of_memory(w->error);
    GC_TRY(gc_budget_poll(&w->judge->budget, w->error));
    struct stat file;
    bool exists = lstat(w->path.data, &file) == 0;
    w->files_in_place += exists;
    if (exists && !w->is_writing) GC_TRY(compare(w->path.data, &w->text, w->error));
    if (!exists && w->is_writing) GC_TRY(create(w->path.data, &w->text, w->error));
    w->text.size = 0;
    return GRIDCERT_OK;
}

static bool has_boards(const writer *w) {
    return w->judge->contest.wants_board;
}

/* Only the stored theorem of run 3 is cited; any other stands for its boards. */
static bool cites_theorem(const gc_judge *judge) {
    return gc_judge_cites_theorem(judge) && !judge->theorem;
}

static gridcert_status emit_citation(writer *w, const gc_test *test) {
    gc_maxx_case size;
    GC_TRY(gc_maxx_case_of(w->judge, &test->input, 1, test->name, &size, w->error));
    gridcert_board board = {.length = size.length, .height = size.height, .rule = w->judge->rule};
    gridcert_options options = {.method = GRIDCERT_METHOD_THEOREM};
    gridcert_result result;
    gridcert_status status =
        gridcert_prove(&board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, w->error);
    if (!status) gc_buffer_append(&w->text, result.certificate, result.certificate_size);
    gridcert_result_release(&result);
    return status ? status : emit(w, "certificates/%s.cert", test->name);
}

static gridcert_status emit_test(writer *w, gc_test *test) {
    const char *folder = test->sample ? w->layout->samples : w->layout->tests;
    size_t files_before = w->files_in_place;
    gc_buffer_append(&w->text, test->input.data, test->input.size);
    GC_TRY(emit(w, "%s/%s.in", folder, test->name));
    w->inputs_in_place += w->files_in_place - files_before;

    GC_TRY(w->judge->problem->answer(w->judge, &test->input, test->name, &w->text, w->error));
    GC_TRY(emit(w, "%s/%s.%s", folder, test->name, w->layout->answer_suffix));

    bool is_yaml = w->format == GRIDCERT_LAYOUT_KATTIS_2025_09;
    gc_buffer_printf(&w->text, is_yaml ? "description: \"%s.\"\n" : "%s.\n", test->description);
    if (w->layout->descriptions) folder = w->layout->descriptions;
    GC_TRY(emit(w, "%s/%s.%s", folder, test->name, is_yaml ? "yaml" : "desc"));
    return cites_theorem(w->judge) ? emit_citation(w, test) : GRIDCERT_OK;
}

static gridcert_status emit_proofs(writer *w) {
    const gc_answers *answers = &w->judge->answers;
    for (size_t k = 0; k < answers->proven.count; k++) {
        const gc_proven_board *proven = &answers->proven.items[k];
        gc_buffer_append(&w->text, proven->result.certificate, proven->result.certificate_size);
        GC_TRY(emit(w, "certificates/%" PRId64 "x%" PRId64 ".cert", proven->board->length,
                    proven->board->height));
    }
    if (!answers->theorem) return GRIDCERT_OK;
    const size_t size = gridcert_theorem_describe(answers->theorem).size;
    const char *theorem = gridcert_theorem_describe(answers->theorem).text;
    gc_buffer_append(&w->text, theorem, size);
    return emit(w, "certificates/theorem.cert");
}

static gridcert_status emit_rule(writer *w) {
    gc_buffer text;
    FILE *stream = gc_buffer_open(&text);
    if (!stream) return gc_out_of_memory(w->error);
    bool is_whole = !gridcert_rule_write(w->judge->rule, stream, NULL);
    is_whole = gc_buffer_close(&text, stream) && is_whole;
    if (is_whole) gc_buffer_append(&w->text, text.data, text.size);
    gc_buffer_free(&text);
    return is_whole ? emit(w, "rule.txt") : gc_out_of_memory(w->error);
}

static void take_solution(writer *w, const gridcert_fault *fault) {
    gc_source_of_solution(w->judge, fault, &w->text);
    if (w->text.size > w->longest_solution) w->longest_solution = w->text.size;
}

static gridcert_status emit_programs(writer *w) {
    gc_source_of_input_validator(w->judge, &w->text);
    GC_TRY(emit(w, "%s", w->layout->input_validator));
    if (has_boards(w)) {
        gc_source_of_output_validator(w->judge, w->format != GRIDCERT_LAYOUT_OJ, &w->text);
        GC_TRY(emit(w, "%s", w->layout->output_validator));
    }
    take_solution(w, NULL);
    GC_TRY(emit(w, "%s", w->layout->accepted));
    for (size_t k = 0; k < w->coverage->fault_count; k++) {
        const gridcert_fault *fault = &w->coverage->faults[k];
        if (!fault->caught_by[0]) continue;
        take_solution(w, fault);
        GC_TRY(emit(w, "%s/%s.c", fault->crashes ? w->layout->crashing : w->layout->wrong,
                    fault->name));
    }
    return GRIDCERT_OK;
}

static void write_command(const writer *w, gc_buffer *text) {
    const gc_judge *judge = w->judge;
    int run = judge->rule ? judge->rule->run : GRIDCERT_DEFAULT_RUN;
    gc_buffer_printf(text, "gridcert tests %s", judge->problem->name);
    if (!run) gc_buffer_puts(text, " --rule rule.txt");
    if (run && run != GRIDCERT_DEFAULT_RUN) gc_buffer_printf(text, " --run %d", run);
    if (judge->answers.wrap)
        gc_buffer_printf(text, " --wrap %s", gridcert_wrap_name(judge->answers.wrap));
    if (judge->theorem) gc_buffer_puts(text, " --theorem certificates/theorem.cert");
    if (judge->contest.counts_blanks) gc_buffer_puts(text, " --blanks");
    if (has_boards(w)) gc_buffer_puts(text, " --with-board");
    if (judge->contest.effort) gc_buffer_printf(text, " --effort %" PRId64, judge->contest.effort);
    gc_buffer_printf(text, " --layout %s --max-side %" PRId64 " --seed %" PRIu64, w->layout->name,
                     judge->max_side, judge->budget.options.seed);
}

static const char *grounds(const gc_judge *judge) {
    if (!judge->rule)
        return "Each answer was found twice: by breadth-first search, and from the\nadjacency "
               "matrix.\n";
    if (cites_theorem(judge))
        return "Each answer has a certificate of the same name, which cites the theorem.\n"
               "`gridcert-check certificates/*.cert` verifies them all.\n";
    if (judge->answers.theorem)
        return "Each answer follows from the formula that\n"
               "`gridcert-check certificates/theorem.cert` verifies and prints.\n";
    return "Each board, or its transpose where that has the same answer, has a certificate.\n"
           "`gridcert-check certificates/*.cert` verifies them all.\n";
}

static gridcert_status emit_readme(writer *w) {
    gc_buffer *text = &w->text;
    gc_buffer_printf(text, "# %s\n\nWritten by `", gc_description_title(w->judge));
    write_command(w, text);
    gc_buffer_printf(text, "`.\n\n%s", grounds(w->judge));
    if (w->judge->contest.counts_blanks)
        gc_buffer_puts(text, "Certificates count the Xs, not the empty cells.\n");
    if (has_boards(w) && w->format == GRIDCERT_LAYOUT_OJ)
        gc_buffer_puts(text, "\nAny optimal board is right, so compile judge.c and give it to\n`oj "
                             "test --judge-command`.\n");
    gc_buffer_puts(
        text,
        "\n| Wrong solution | Its fault | First test that rejects it |\n| --- | --- | --- |\n");
    for (size_t k = 0; k < w->coverage->fault_count; k++) {
        const gridcert_fault *fault = &w->coverage->faults[k];
        if (fault->caught_by[0])
            gc_buffer_printf(text, "| %s | %s | %s |\n", fault->name, fault->description,
                             fault->caught_by);
    }
    return emit(w, "README.md");
}

/* Judges tell problems apart by the UUID. This one is of version 8, from the statement and inputs.
 */
static void write_uuid(writer *w) {
    gc_description_write(w->judge, true, &w->text);
    uint64_t hash = gc_hash_bytes(0, &w->text);
    w->text.size = 0;
    for (size_t k = 0; k < w->suite.tests.count; k++)
        hash = gc_hash_bytes(hash, &w->suite.tests.items[k].input);
    char digits[sizeof "0123456789abcdef0123456789abcdef"];
    snprintf(digits, sizeof digits, "%016" PRIx64 "%016" PRIx64, hash, gc_mix(~hash));
    gc_buffer_printf(&w->text, "uuid: %.8s-%.4s-8%.3s-8%.3s-%.12s\n", digits, digits + 8,
                     digits + 13, digits + 17, digits + 20);
}

/* The default output validator ignores case unless it is told not to, and the gate does not. */
static gridcert_status emit_metadata(writer *w) {
    bool is_legacy = w->format == GRIDCERT_LAYOUT_KATTIS;
    write_uuid(w);
    if (!is_legacy) gc_buffer_puts(&w->text, "problem_format_version: 2025-09\n");
    gc_buffer_printf(&w->text, "name: %s\nsource: gridcert\n", gc_description_title(w->judge));
    if (is_legacy)
        gc_buffer_puts(&w->text, has_boards(w) ? "validation: custom\n"
                                               : "validator_flags: case_sensitive\n");
    size_t code_kib = w->longest_solution / KIB + 1;
    if (code_kib > USUAL_CODE_KIB) gc_buffer_printf(&w->text, "limits:\n  code: %zu\n", code_kib);
    GC_TRY(emit(w, "problem.yaml"));
    if (is_legacy) return GRIDCERT_OK;
    /* BAPCtools changes the case of each answer, and expects it to pass unless the first group says
     * otherwise. Our own validator of boards takes no arguments. */
    const char *const groups[] = {"data/valid_output", w->layout->samples, w->layout->tests};
    const size_t count = has_boards(w) ? 1 : sizeof groups / sizeof *groups;
    for (size_t k = 0; k < count; k++) {
        gc_buffer_puts(&w->text, "output_validator_args: [case_sensitive]\n");
        GC_TRY(emit(w, "%s/test_group.yaml", groups[k]));
    }
    return GRIDCERT_OK;
}

static gridcert_status emit_all(writer *w) {
    bool is_kattis = w->format != GRIDCERT_LAYOUT_OJ;
    for (size_t k = 0; k < w->suite.tests.count; k++) {
        if (w->is_writing)
            gc_budget_progress(&w->judge->budget, "writing tests", k, w->suite.tests.count);
        GC_TRY(emit_test(w, &w->suite.tests.items[k]));
    }
    GC_TRY(emit_proofs(w));
    if (w->judge->rule && !w->judge->rule->run) GC_TRY(emit_rule(w));
    GC_TRY(emit_programs(w));
    gc_description_write(w->judge, is_kattis, &w->text);
    GC_TRY(emit(w, "%s", w->layout->statement));
    GC_TRY(emit_readme(w));
    return is_kattis ? emit_metadata(w) : GRIDCERT_OK;
}

/* Tests left from another package would be judged with these. */
static gridcert_status check_folder(writer *w) {
    struct stat folder;
    if (stat(w->folder, &folder) != 0) return GRIDCERT_OK;
    GC_TRY(emit_all(w));
    gc_paths inputs = {0};
    gridcert_status status = gc_find_inputs(w->folder, &w->judge->budget, &inputs, w->error);
    if (!status && inputs.count > w->inputs_in_place)
        status = gc_fail(w->error, GRIDCERT_BAD_INPUT,
                         "%s holds tests that are not this package's; give an empty or new folder",
                         w->folder);
    gc_paths_free(&inputs);
    return status;
}

static gridcert_status write_package(writer *w) {
    /* A package's limit is the side that its tests reach. */
    w->judge->max_input_side = w->judge->max_side;
    gc_coverage_start(w->judge, w->coverage);
    GC_TRY(gc_judge_choose(w->judge, &w->suite, w->error));
    w->coverage->test_count = w->suite.tests.count;
    GC_TRY(gc_coverage_add_own(w->judge, &w->suite, w->coverage, w->error));
    GC_TRY(check_folder(w));
    w->is_writing = true;
    return emit_all(w);
}

gridcert_status gridcert_package_write(const gridcert_contest *contest, const char *folder,
                                       gridcert_layout format, const gridcert_options *options,
                                       gridcert_coverage *coverage, gridcert_error *error) {
    if ((unsigned)format >= sizeof layouts / sizeof *layouts)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no layout %d", (int)format);
    if (!folder[0] || strcmp(folder, "-") == 0)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "a package needs a folder, not '%s'", folder);
    gc_judge judge;
    writer w = {.judge = &judge,
                .coverage = coverage,
                .format = format,
                .layout = &layouts[format],
                .folder = folder,
                .error = error};
    gridcert_status status = gc_judge_begin(&judge, contest, options, GC_READY_TO_SOLVE, error);
    if (!status) status = write_package(&w);
    gc_suite_free(&w.suite);
    gc_buffer_free(&w.text);
    gc_buffer_free(&w.path);
    coverage->reach = gc_judge_end(&judge);
    return status;
}

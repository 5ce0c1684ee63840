#include "models/support/error.h"
#include "models/support/file.h"
#include "src/judge/gate/trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SECONDS = 5, DEFAULT_MIB = 1024, DEFAULT_OUTPUT_KIB = 1024, DEFAULT_RANDOM = 100 };
enum { MAX_RANDOM = 1000000 };

/* Either the files of a folder, or the chosen tests and then random ones. */
typedef struct source {
    const char *folder;
    gc_paths files;
    gc_suite chosen;
} source;

static gridcert_status open_source(const gc_judge *judge, const gridcert_gate_options *options,
                                   source *s, size_t *count, gridcert_error *error) {
    s->folder = options->cases;
    if (!s->folder) {
        judge->problem->choose(judge, &s->chosen);
        *count = s->chosen.count + (options->random_tests ? options->random_tests : DEFAULT_RANDOM);
        return s->chosen.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
    }
    gridcert_status status = gc_find_inputs(s->folder, &s->files, error);
    *count = s->files.count;
    if (status || *count) return status;
    return gc_fail(error, GRIDCERT_BAD_INPUT, "%s holds no NAME.in file", s->folder);
}

static gridcert_status take_test(const gc_judge *judge, source *s, size_t index, gc_test *test,
                                 gridcert_error *error) {
    if (s->folder) {
        gridcert_status status = gc_test_load(s->folder, s->files.paths[index], test, error);
        return status ? status : gc_judge_answer(judge, test, s->files.paths[index], error);
    }
    if (index < s->chosen.count) {
        *test = s->chosen.tests[index];
        s->chosen.tests[index].input = (gc_buffer){0};
    } else {
        size_t number = index - s->chosen.count + 1;
        snprintf(test->name, sizeof test->name, "random-%zu", number);
        gc_random random = {gc_mix(gc_mix(judge->seed) + number)};
        judge->problem->draw_at_random(judge, &random, &test->input);
    }
    return gc_judge_answer(judge, test, test->name, error);
}

/* The name comes from the input, so that a later run adds to a folder and replaces nothing. */
static gridcert_status save(const char *folder, const gc_trial *trial, gc_buffer *path,
                            gridcert_error *error) {
    const gc_test *test = &trial->test;
    const char *const suffixes[] = {"ans", "in"};
    const gc_buffer *texts[] = {&test->answer, &test->input};
    uint64_t hash = gc_hash_bytes(0, &test->input);
    gridcert_status status = gc_make_folder(folder, error);
    for (int i = 0; !status && i < 2; i++) {
        path->size = 0;
        gc_buffer_printf(path, "%s/failure-%012" PRIx64 ".%s", folder, hash >> 16, suffixes[i]);
        status = path->failed ? gc_out_of_memory(error)
                              : gc_file_write(path->data, texts[i]->data, texts[i]->size, error);
    }
    return status;
}

static gridcert_status explain(const gc_gate *gate, const gc_trial *trial, const char *save_folder,
                               gridcert_gate_failure *failure, gridcert_error *error) {
    gc_buffer picture = {0}, saved = {0};
    gc_buffer_puts(&picture, "");
    gridcert_status status =
        gate->judge.problem->picture(&trial->test.input, trial->reason.line, &picture, error);
    if (!status && save_folder) status = save(save_folder, trial, &saved, error);
    failure->reason = strdup(trial->reason.text);
    failure->input = gc_printable_excerpt(&trial->test.input);
    failure->expected = gc_printable_excerpt(&trial->test.answer);
    failure->actual = gc_printable_excerpt(&trial->run.output);
    failure->diagnostics = gc_printable_excerpt(&trial->run.diagnostics);
    failure->picture = picture.data;
    failure->saved = gc_printable_excerpt(&saved);
    gc_buffer_free(&saved);
    bool whole = failure->reason && failure->input && failure->expected && failure->actual &&
                 failure->diagnostics && failure->saved && !picture.failed;
    return status || whole ? status : gc_out_of_memory(error);
}

static gridcert_status record(const gc_gate *gate, gc_trial *trial, const char *save_folder,
                              gridcert_gate_report *report, gridcert_error *error) {
    gridcert_gate_test *entry = &report->tests[report->run++];
    *entry = (gridcert_gate_test){.name = strdup(trial->test.name),
                                  .outcome = trial->outcome,
                                  .seconds = trial->run.ending.seconds};
    if (!entry->name) return gc_out_of_memory(error);
    if (trial->outcome == GRIDCERT_OUTCOME_PASSED) return GRIDCERT_OK;
    report->failed++;
    entry->failure = calloc(1, sizeof *entry->failure);
    if (!entry->failure) return gc_out_of_memory(error);
    gridcert_status status = gc_trial_shrink(gate, trial, entry->failure, error);
    return status ? status : explain(gate, trial, save_folder, entry->failure, error);
}

static gridcert_status run_tests(const gc_gate *gate, const gridcert_gate_options *options,
                                 gridcert_gate_report *report, gridcert_error *error) {
    source tests = {0};
    gridcert_status status = open_source(&gate->judge, options, &tests, &report->planned, error);
    if (!status && !(report->tests = calloc(report->planned, sizeof *report->tests)))
        status = gc_out_of_memory(error);
    uint64_t max_failures = options->max_failures ? options->max_failures : 1;
    while (!status && report->run < report->planned && report->failed < max_failures) {
        gc_budget_progress(&gate->budget, "testing", report->run, report->planned);
        gc_trial trial = {0};
        status = take_test(&gate->judge, &tests, report->run, &trial.test, error);
        if (!status) status = gc_trial_run(gate, &trial, error);
        if (!status) status = record(gate, &trial, options->save, report, error);
        gc_trial_free(&trial);
    }
    gc_paths_free(&tests.files);
    gc_suite_free(&tests.chosen);
    if (!report->failed || (status && status != GRIDCERT_UNDECIDED)) return status;
    return gc_fail(error, GRIDCERT_WRONG, "%s failed %zu of the %zu tests run", gate->command[0],
                   report->failed, report->run);
}

/* Keeps a count of KiB or MiB small enough to be shifted into bytes. */
static uint64_t size_or(uint64_t given, uint64_t otherwise) {
    return !given ? otherwise : given < UINT32_MAX ? given : UINT32_MAX;
}

gridcert_status gridcert_gate(gridcert_problem problem, const char *const *command,
                              const gridcert_gate_options *options, gridcert_gate_report **report,
                              gridcert_error *error) {
    *report = NULL;
    const gridcert_gate_options defaults = {0};
    if (!options) options = &defaults;
    if (!command || !command[0]) return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no command");
    if (options->random_tests > MAX_RANDOM)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the limit is %d random tests", MAX_RANDOM);
    gridcert_options limits = options->limits;
    gc_gate gate = {.command = command,
                    .limits = {limits.time_limit > 0 ? limits.time_limit : DEFAULT_SECONDS,
                               size_or(limits.memory_limit, DEFAULT_MIB) << 10,
                               size_or(options->output_limit, DEFAULT_OUTPUT_KIB) << 10}};
    limits.time_limit = 0;
    gate.budget = gc_budget_start(&limits);
    gridcert_status status =
        gc_judge_start(&gate.judge, problem, options->max_side, limits.seed, error);
    if (status) return status;
    if (!(*report = calloc(1, sizeof **report))) return gc_out_of_memory(error);
    (*report)->problem = problem;
    status = run_tests(&gate, options, *report, error);
    if (status == GRIDCERT_BAD_INPUT || status == GRIDCERT_FAILED) {
        gridcert_gate_report_free(*report);
        *report = NULL;
    }
    return status;
}

void gridcert_gate_report_free(gridcert_gate_report *report) {
    if (!report) return;
    for (size_t i = 0; i < report->run; i++) {
        gridcert_gate_failure *f = report->tests[i].failure;
        free(report->tests[i].name);
        if (!f) continue;
        char *texts[] = {f->reason,      f->input,   f->expected, f->actual,
                         f->diagnostics, f->picture, f->saved};
        for (size_t k = 0; k < sizeof texts / sizeof *texts; k++) free(texts[k]);
        free(f);
    }
    free(report->tests);
    free(report);
}

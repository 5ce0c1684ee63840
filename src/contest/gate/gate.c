#include "models/base/file.h"
#include "src/contest/gate/trial.h"
#include "src/contest/problems/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SECONDS = 5, DEFAULT_MIB = 1024, DEFAULT_OUTPUT_KIB = 1024, DEFAULT_RANDOM = 100 };
enum { MAX_RANDOM = 1000000, KIB = 1024, UNNAMED_HASH_BITS = 16 };

/* Either the files of a folder, or the chosen tests and then random ones. */
typedef struct source {
    const char *folder;
    gc_paths files;
    gc_suite chosen;
} source;

static gridcert_status open_source(const gc_judge *judge, const gridcert_gate_options *options,
                                   source *s, size_t *count, gridcert_error *error) {
    s->folder = options->cases;
    if (s->folder) {
        GC_TRY(gc_find_tests(s->folder, &judge->budget, &s->files, error));
        *count = s->files.count;
        return GRIDCERT_OK;
    }
    GC_TRY(gc_judge_choose(judge, &s->chosen, error));
    *count = s->chosen.tests.count;
    /* Without a theorem the chosen boards are all that there are. */
    bool has_more = !judge->rule || judge->answers.theorem;
    if (has_more && !options->skips_random)
        *count += options->random_tests ? options->random_tests : DEFAULT_RANDOM;
    return GRIDCERT_OK;
}

static gridcert_status take_test(gc_judge *judge, source *s, size_t index, gc_test *test,
                                 gridcert_error *error) {
    if (s->folder) {
        GC_TRY(gc_test_load(s->folder, s->files.items[index], test, error));
        return gc_judge_answer(judge, test, s->files.items[index], error);
    }
    if (index < s->chosen.tests.count) {
        *test = s->chosen.tests.items[index];
        s->chosen.tests.items[index].input = (gc_buffer){0};
    } else {
        size_t number = index - s->chosen.tests.count + 1;
        snprintf(test->name, sizeof test->name, "random-%zu", number);
        gc_random random = {gc_mix(gc_mix(judge->budget.options.seed) + number)};
        judge->problem->draw_at_random(judge, &random, &test->input);
    }
    return gc_judge_answer(judge, test, test->name, error);
}

static void name_file(const char *folder, uint64_t number, const char *suffix, gc_buffer *path) {
    path->size = 0;
    gc_buffer_printf(path, "%s/failure-%012" PRIx64 ".%s", folder, number, suffix);
}

static bool holds_other_text(const gc_buffer *path, const gc_buffer *text) {
    if (path->failed || !gc_output_replaces(path->data)) return false;
    gc_buffer present = {0};
    bool differs = gc_file_read(path->data, text->size, NULL, &present, NULL) ||
                   !gc_same_bytes(&present, text);
    gc_buffer_free(&present);
    return differs;
}

/* The name comes from the input, so that a later run adds to a folder. A name whose files hold
 * anything else, such as the answer under another rule, is passed over. */
static gridcert_status save(const char *folder, const gc_test *test, uint64_t hash, gc_buffer *path,
                            gridcert_error *error) {
    GC_TRY(gc_make_folder(folder, error));
    gc_buffer answer_path = {0};
    uint64_t number = hash >> UNNAMED_HASH_BITS;
    do {
        name_file(folder, number, "in", path);
        name_file(folder, number++, "ans", &answer_path);
    } while (holds_other_text(path, &test->input) || holds_other_text(&answer_path, &test->answer));
    gridcert_status status =
        path->failed || answer_path.failed
            ? gc_out_of_memory(error)
            : gc_file_write(answer_path.data, test->answer.data, test->answer.size, error);
    gc_buffer_free(&answer_path);
    return status ? status : gc_file_write(path->data, test->input.data, test->input.size, error);
}

static gridcert_status explain(const gc_gate *gate, const gc_trial *trial, const char *save_folder,
                               gc_gate_failure *failure, gridcert_error *error) {
    gc_buffer reason = {0}, picture = {0}, saved = {0};
    gc_buffer_puts(&reason, trial->reason.message);
    if (failure->shown.is_flaky)
        gc_buffer_puts(&reason, "; flaky, since a second run did not fail in this way");
    gc_buffer_puts(&picture, "");
    gridcert_status status = GRIDCERT_OK;
    if (trial->outcome == GRIDCERT_OUTCOME_WRONG_ANSWER)
        status = gate->judge->problem->picture(gate->judge, &trial->test, &trial->run.output,
                                               &picture, error);
    if (!status && save_folder)
        status = save(save_folder, &trial->test, failure->input_hash, &saved, error);

    gridcert_gate_failure *shown = &failure->shown;
    shown->reason = reason.data;
    shown->input = gc_excerpt_start(&trial->test.input, 0);
    shown->expected = gc_excerpt_start(&trial->test.answer, 0);
    shown->actual = gc_excerpt_start(&trial->run.output, trial->run.output_left_out);
    shown->diagnostics = gc_excerpt_end(&trial->run.diagnostics, trial->run.diagnostics_left_out);
    shown->picture = picture.data;
    shown->saved = gc_excerpt_start(&saved, 0);
    gc_buffer_free(&saved);
    bool is_whole = !reason.failed && !picture.failed && shown->input && shown->expected &&
                    shown->actual && shown->diagnostics && shown->saved;
    return status || is_whole ? status : gc_out_of_memory(error);
}

static const gc_gate_failure *whole_failure(const gridcert_gate_failure *failure) {
    return (const gc_gate_failure *)failure;
}

/* The first test before `last` that ended alike on the same input, or NULL. */
static const char *first_alike(const gridcert_gate_report *report, const gridcert_gate_test *last) {
    for (const gridcert_gate_test *test = report->tests; test < last; test++)
        if (test->outcome == last->outcome &&
            whole_failure(test->failure)->input_hash == whole_failure(last->failure)->input_hash)
            return test->name;
    return NULL;
}

static gridcert_status record(const gc_gate *gate, gc_trial *trial, const char *save_folder,
                              gridcert_gate_report *report, gridcert_error *error) {
    static const char *const names[] = {[GRIDCERT_OUTCOME_PASSED] = "passed",
                                        [GRIDCERT_OUTCOME_WRONG_ANSWER] = "wrong answer",
                                        [GRIDCERT_OUTCOME_CRASH] = "crash",
                                        [GRIDCERT_OUTCOME_TIME_OUT] = "time-out",
                                        [GRIDCERT_OUTCOME_TOO_MUCH_MEMORY] = "too much memory",
                                        [GRIDCERT_OUTCOME_TOO_MUCH_OUTPUT] = "too much output"};
    gridcert_gate_test *entry = &report->tests[report->run++];
    *entry = (gridcert_gate_test){.name = strdup(trial->test.name),
                                  .outcome = trial->outcome,
                                  .outcome_name = names[trial->outcome],
                                  .seconds = trial->run.ending.seconds};
    if (!entry->name) return gc_out_of_memory(error);
    if (trial->outcome == GRIDCERT_OUTCOME_PASSED) return GRIDCERT_OK;
    report->failed++;
    gc_gate_failure *failure = calloc(1, sizeof *failure);
    if (!failure) return gc_out_of_memory(error);
    entry->failure = &failure->shown;
    GC_TRY(gc_trial_shrink(gate, trial, failure, error));
    failure->input_hash = gc_hash_bytes(0, &trial->test.input);
    failure->shown.repeats = first_alike(report, entry);
    return explain(gate, trial, save_folder, failure, error);
}

static gridcert_status run_tests(const gc_gate *gate, const gridcert_gate_options *options,
                                 source *tests, gridcert_gate_report *report,
                                 gridcert_error *error) {
    GC_TRY(open_source(gate->judge, options, tests, &report->planned, error));
    report->tests = calloc(report->planned, sizeof *report->tests);
    if (!report->tests) return gc_out_of_memory(error);
    uint64_t max_failures = options->max_failures ? options->max_failures : 1;
    while (report->run < report->planned && report->failed < max_failures) {
        gc_budget_progress(&gate->judge->budget, "testing", report->run, report->planned);
        gc_trial trial = {0};
        gridcert_status status = take_test(gate->judge, tests, report->run, &trial.test, error);
        if (!status) status = gc_trial_run(gate, &trial, error);
        if (!status) status = record(gate, &trial, options->save, report, error);
        gc_trial_free(&trial);
        GC_TRY(status);
    }
    return GRIDCERT_OK;
}

/* Keeps a count of KiB or MiB small enough to be turned into bytes. */
static uint64_t size_or(uint64_t given, uint64_t otherwise) {
    if (!given) return otherwise;
    return given < UINT32_MAX ? given : UINT32_MAX;
}

static gc_run_limits limits_of(const gridcert_gate_options *options) {
    double seconds = options->limits.time_limit;
    return (gc_run_limits){.seconds = seconds > 0 ? seconds : DEFAULT_SECONDS,
                           .resident_kib = size_or(options->limits.memory_limit, DEFAULT_MIB) * KIB,
                           .output_bytes =
                               size_or(options->output_limit, DEFAULT_OUTPUT_KIB) * KIB};
}

gridcert_status gridcert_gate(const gridcert_contest *contest, const char *const *command,
                              const gridcert_gate_options *options, gridcert_gate_report **report,
                              gridcert_error *error) {
    *report = NULL;
    gridcert_gate_options own = options ? *options : (gridcert_gate_options){0};
    if (!command || !command[0]) return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no command");
    if (own.random_tests > MAX_RANDOM)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the limit is %d random tests", MAX_RANDOM);
    gridcert_gate_report *made = calloc(1, sizeof *made);
    if (!made) return gc_out_of_memory(error);
    made->problem = contest->problem;

    /* The time and memory limits are the solution's, not the judge's. */
    gc_judge judge;
    gc_gate gate = {&judge, command, limits_of(&own)};
    own.limits.time_limit = 0;
    own.limits.memory_limit = 0;
    source tests = {0};
    gridcert_status status =
        gc_judge_begin(&judge, contest, &own.limits, GC_READY_TO_ANSWER, error);
    if (!status) status = run_tests(&gate, &own, &tests, made, error);
    gc_paths_free(&tests.files);
    gc_suite_free(&tests.chosen);
    made->reach = gc_judge_end(&judge);
    if (status && status != GRIDCERT_UNDECIDED) {
        gridcert_gate_report_free(made);
        return status;
    }
    *report = made;
    if (!made->failed) return status;
    return gc_fail(error, GRIDCERT_WRONG, "%s failed %zu of the %zu tests run", command[0],
                   made->failed, made->run);
}

static void free_failure(gridcert_gate_failure *f) {
    if (!f) return;
    char *texts[] = {f->reason,      f->input,   f->expected, f->actual,
                     f->diagnostics, f->picture, f->saved};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++) free(texts[k]);
    free(f);
}

void gridcert_gate_report_free(gridcert_gate_report *report) {
    if (!report) return;
    for (size_t k = 0; k < report->run; k++) {
        free(report->tests[k].name);
        free_failure(report->tests[k].failure);
    }
    free(report->tests);
    free(report);
}

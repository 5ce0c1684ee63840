#include "src/judge/problems/problem.h"

#include "models/support/error.h"
#include "models/support/file.h"
#include "src/judge/problems/text.h"

#include <inttypes.h>
#include <stdlib.h>

static gridcert_status look_up(gridcert_problem number, const gc_problem **problem,
                               gridcert_error *error) {
    if (number != GRIDCERT_PROBLEM_MAXX && number != GRIDCERT_PROBLEM_KNIGHT)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no problem %d", (int)number);
    *problem = number == GRIDCERT_PROBLEM_MAXX ? &gc_maxx_problem : &gc_knight_problem;
    return GRIDCERT_OK;
}

gridcert_status gc_judge_start(gc_judge *judge, gridcert_problem problem, int64_t max_side,
                               uint64_t seed, gridcert_error *error) {
    *judge = (gc_judge){.max_side = max_side, .seed = seed};
    gridcert_status status = look_up(problem, &judge->problem, error);
    if (status) return status;
    if (!max_side || max_side > judge->problem->most_side)
        judge->max_side = judge->problem->most_side;
    if (judge->max_side < judge->problem->least_side)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the largest side must be at least %" PRId64 ", not %" PRId64,
                       judge->problem->least_side, max_side);
    return problem == GRIDCERT_PROBLEM_MAXX ? gc_formula_discover(&judge->formula, error)
                                            : GRIDCERT_OK;
}

gridcert_status gc_judge_answer(const gc_judge *judge, gc_test *test, const char *path,
                                gridcert_error *error) {
    if (test->input.failed) return gc_out_of_memory(error);
    gridcert_status status = judge->problem->answer(&test->input, path, &test->answer, error);
    return !status && test->answer.failed ? gc_out_of_memory(error) : status;
}

gridcert_status gc_judge_suite(const gc_judge *judge, gc_suite *suite, gridcert_error *error) {
    judge->problem->choose(judge, suite);
    gridcert_status status = suite->failed ? gc_out_of_memory(error) : GRIDCERT_OK;
    for (size_t i = 0; !status && i < suite->count; i++)
        status = gc_judge_answer(judge, &suite->tests[i], suite->tests[i].name, error);
    return status;
}

static gridcert_status validate(const gc_problem *problem, int64_t max_side, FILE *stream,
                                const char *name, gridcert_error *error) {
    char complaint[GC_COMPLAINT_SIZE];
    bool valid = problem->validator(stream, max_side, complaint);
    if (ferror(stream)) return gc_system_failure(error, "read", name);
    return valid ? GRIDCERT_OK : gc_fail(error, GRIDCERT_WRONG, "%s: %s", name, complaint);
}

gridcert_status gridcert_validate(gridcert_problem problem, const char *path,
                                  gridcert_error *error) {
    const gc_problem *rules;
    FILE *stream = NULL;
    gridcert_status status = look_up(problem, &rules, error);
    if (!status) status = gc_input_open(path, &stream, error);
    if (!status) status = validate(rules, rules->most_side, stream, gc_input_name(path), error);
    gc_input_close(stream);
    return status;
}

gridcert_status gc_judge_validate(const gc_judge *judge, const gc_buffer *input, const char *path,
                                  gridcert_error *error) {
    FILE *stream = fmemopen(input->data, input->size, "r");
    if (!stream) return gc_out_of_memory(error);
    gridcert_status status = validate(judge->problem, judge->max_side, stream, path, error);
    fclose(stream);
    return status;
}

void gc_coverage_start(const gc_judge *judge, gridcert_coverage *coverage) {
    *coverage = (gridcert_coverage){0};
    for (const gc_fault *fault = judge->problem->solution->faults; fault->name; fault++)
        coverage->faults[coverage->fault_count++] =
            (gridcert_fault){.name = fault->name, .description = fault->description};
}

static gridcert_status try_fault(const gc_judge *judge, int fault, const gc_test *test,
                                 bool *passed, bool *crashed, gridcert_error *error) {
    gc_buffer output = {0};
    FILE *in = fmemopen(test->input.data, test->input.size, "r");
    FILE *out = open_memstream(&output.data, &output.size);
    int code = in && out ? judge->problem->solution->run(&judge->formula, fault, in, out) : -1;
    if (in) fclose(in);
    if (out && (ferror(out) | fclose(out) || !output.data)) code = -1;
    *crashed = code != 0;
    *passed = !code && gc_same_words(&test->answer, &output, NULL);
    free(output.data);
    return code < 0 ? gc_out_of_memory(error) : GRIDCERT_OK;
}

gridcert_status gc_coverage_add(const gc_judge *judge, const gc_test *test,
                                gridcert_coverage *coverage, bool *solved, gridcert_error *error) {
    bool passed, crashed;
    gridcert_status status = try_fault(judge, GC_NO_FAULT, test, solved, &crashed, error);
    for (size_t i = 0; !status && *solved && i < coverage->fault_count; i++) {
        gridcert_fault *fault = &coverage->faults[i];
        if (fault->caught_by[0]) continue;
        status = try_fault(judge, (int)i, test, &passed, &crashed, error);
        if (status || passed) continue;
        snprintf(fault->caught_by, sizeof fault->caught_by, "%s", test->name);
        fault->crashes = crashed;
        coverage->caught_count++;
    }
    return status;
}

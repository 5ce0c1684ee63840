/* The judge: its settings, and what every call does with it. */
#include "src/contest/problems/problem.h"

#include "models/base/file.h"
#include "models/puzzle/board.h"
#include "src/contest/problems/text.h"

#include <inttypes.h>
#include <stdlib.h>

static gridcert_status only_for_maxx(gridcert_error *error) {
    return gc_fail(
        error, GRIDCERT_BAD_INPUT,
        "rules, theorems, wraps, blanks, boards and efforts are for maxx, not for knight");
}

static gridcert_status check_theorem_fits(const gridcert_theorem *theorem,
                                          const gridcert_rule *rule, gridcert_error *error) {
    if (!gridcert_rule_equal(gridcert_theorem_rule(theorem), rule))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem is about another rule");
    if (gridcert_theorem_is_complete(theorem)) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the theorem does not settle every rectangle; without it, tests go as far as "
                   "certificates reach");
}

gridcert_status gridcert_judge_new(gridcert_problem problem, const gridcert_rule *rule,
                                   const gridcert_theorem *theorem, gridcert_judge **judge,
                                   gridcert_error *error) {
    *judge = NULL;
    bool is_maxx = problem == GRIDCERT_PROBLEM_MAXX;
    if (!is_maxx && problem != GRIDCERT_PROBLEM_KNIGHT)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no problem %d", (int)problem);
    if (!is_maxx && (rule || theorem)) return only_for_maxx(error);
    if (!rule) rule = gc_run_rule(GRIDCERT_DEFAULT_RUN);
    if (theorem) GC_TRY(check_theorem_fits(theorem, rule, error));

    gridcert_judge *made = calloc(1, sizeof *made);
    if (!made) return gc_out_of_memory(error);
    made->problem = is_maxx ? &gc_maxx_problem : &gc_knight_problem;
    made->theorem = theorem;
    made->rule = is_maxx ? gc_rule_copy(rule) : NULL;
    if (is_maxx && !made->rule) {
        free(made);
        return gc_out_of_memory(error);
    }
    *judge = made;
    return GRIDCERT_OK;
}

void gridcert_judge_free(gridcert_judge *judge) {
    if (!judge) return;
    gridcert_rule_free(judge->rule);
    free(judge);
}

gridcert_status gridcert_judge_set(gridcert_judge *judge, gridcert_judge_setting setting,
                                   int64_t value, gridcert_error *error) {
    static const struct {
        int64_t most;
        bool needs_rule;
    } ranges[GC_JUDGE_SETTINGS] = {[GRIDCERT_JUDGE_MAX_SIDE] = {INT64_MAX, false},
                                   [GRIDCERT_JUDGE_WRAP] = {GRIDCERT_WRAP_BOTH, true},
                                   [GRIDCERT_JUDGE_BLANKS] = {1, true},
                                   [GRIDCERT_JUDGE_WITH_BOARD] = {1, true},
                                   [GRIDCERT_JUDGE_EFFORT] = {GRIDCERT_JUDGE_MAX_EFFORT, true},
                                   [GRIDCERT_JUDGE_STRICT] = {1, false},
                                   [GRIDCERT_JUDGE_NO_RANDOM] = {1, false}};
    if ((unsigned)setting >= GC_JUDGE_SETTINGS)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no setting %d", (int)setting);
    if (value < 0 || value > ranges[setting].most)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "setting %d must be from 0 to %" PRId64 ", not %" PRId64, (int)setting,
                       ranges[setting].most, value);
    if (value && ranges[setting].needs_rule && !judge->rule) return only_for_maxx(error);
    if (value && setting == GRIDCERT_JUDGE_WRAP && judge->theorem)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a theorem is about the plane, and takes no wrap");
    judge->settings[setting] = value;
    return GRIDCERT_OK;
}

int64_t gridcert_judge_max_side(const gridcert_judge *judge) {
    return judge->max_side;
}

const char *gridcert_judge_reach(const gridcert_judge *judge) {
    return judge->reach;
}

bool gridcert_judge_can_show(const gridcert_judge *judge, size_t fault) {
    return fault < GRIDCERT_MAX_FAULTS && judge->can_show[fault];
}

gridcert_status gc_judge_begin(gridcert_judge *judge, const gridcert_options *options,
                               int64_t max_side, gc_readiness readiness, gridcert_error *error) {
    judge->budget = gc_budget_start(options);
    judge->budget.options.method = GRIDCERT_METHOD_AUTO;
    judge->asked_side = max_side ? max_side : judge->settings[GRIDCERT_JUDGE_MAX_SIDE];
    judge->reach[0] = '\0';
    return judge->problem->prepare(judge, readiness, error);
}

void gc_judge_end(gridcert_judge *judge) {
    gc_lookup_release(&judge->lookup);
    gc_answers_release(&judge->answers);
}

gridcert_status gc_judge_limit(gridcert_judge *judge, int64_t least, int64_t usual, int64_t most,
                               gridcert_error *error) {
    int64_t side = judge->asked_side ? judge->asked_side : usual;
    if (side < least)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the largest side must be at least %" PRId64 ", not %" PRId64, least, side);
    if (side > most) {
        snprintf(judge->reach, sizeof judge->reach,
                 "sides go to %" PRId64 ", the problem's limit, and not to %" PRId64, most, side);
        side = most;
    }
    judge->least_side = least;
    judge->max_side = judge->max_input_side = side;
    return GRIDCERT_OK;
}

bool gc_judge_is_classic(const gridcert_judge *judge) {
    gridcert_wrap wrap = (gridcert_wrap)judge->settings[GRIDCERT_JUDGE_WRAP];
    return judge->rule && gc_is_classic(&(gridcert_board){.rule = judge->rule, .wrap = wrap});
}

gridcert_status gc_judge_answer(gridcert_judge *judge, gc_test *test, const char *path,
                                gridcert_error *error) {
    if (test->input.failed) return gc_out_of_memory(error);
    GC_TRY(judge->problem->answer(judge, &test->input, path, &test->answer, error));
    return test->answer.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

gridcert_status gc_judge_choose(const gridcert_judge *judge, gc_suite *suite,
                                gridcert_error *error) {
    judge->problem->choose(judge, suite);
    if (suite->failed) return gc_out_of_memory(error);
    gc_suite_number(suite);
    return GRIDCERT_OK;
}

static gridcert_status validate(const gridcert_judge *judge, FILE *stream, const char *name,
                                gridcert_error *error) {
    char complaint[GC_COMPLAINT_SIZE];
    bool is_valid = judge->problem->programs->validate(stream, judge->least_side,
                                                       judge->max_input_side, complaint);
    if (ferror(stream)) return gc_system_failure(error, "read", name);
    return is_valid ? GRIDCERT_OK : gc_fail(error, GRIDCERT_WRONG, "%s: %s", name, complaint);
}

gridcert_status gc_judge_validate(const gridcert_judge *judge, const gc_buffer *input,
                                  const char *path, gridcert_error *error) {
    FILE *stream = gc_open_bytes(input);
    if (!stream) return gc_out_of_memory(error);
    gridcert_status status = validate(judge, stream, path, error);
    fclose(stream);
    return status;
}

gridcert_status gridcert_judge_validate(gridcert_judge *judge, const char *path,
                                        const gridcert_options *options, gridcert_error *error) {
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gridcert_status status = gc_judge_begin(judge, options, 0, GC_READY_TO_VALIDATE, error);
    if (!status) status = validate(judge, stream, gc_input_name(path), error);
    gc_judge_end(judge);
    gc_input_close(stream);
    return status;
}

gridcert_status gridcert_validate(gridcert_problem problem, const char *path,
                                  gridcert_error *error) {
    gridcert_judge *judge;
    GC_TRY(gridcert_judge_new(problem, NULL, NULL, &judge, error));
    gridcert_status status = gridcert_judge_validate(judge, path, NULL, error);
    gridcert_judge_free(judge);
    return status;
}

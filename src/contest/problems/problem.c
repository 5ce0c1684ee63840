/* The judge: its settings, and what every call does with it. */
#include "src/contest/problems/problem.h"

#include "models/base/file.h"
#include "models/puzzle/board.h"
#include "src/contest/problems/text.h"
#include "verify/engines/theorem/theorem.h"

#include <inttypes.h>
#include <stdlib.h>

static gridcert_status take_theorem(gc_judge *judge, gridcert_error *error) {
    const gridcert_theorem *theorem = judge->theorem =
        gc_theorem_about(judge->theorem, judge->rule);
    if (!theorem) return gc_fail(error, GRIDCERT_BAD_INPUT, "the theorem is about another rule");
    if (judge->rule->is_general)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "tests take a theorem only for the most Xs under patterns; without it, "
                       "they go as far as certificates reach");
    if (gridcert_theorem_describe(theorem).is_complete) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the theorem does not settle every rectangle; without it, tests go as far as "
                   "certificates reach");
}

static gridcert_status check_contest(const gridcert_contest *contest, gridcert_error *error) {
    if ((unsigned)contest->problem > GRIDCERT_PROBLEM_KNIGHT)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no problem %d", (int)contest->problem);
    if (contest->problem == GRIDCERT_PROBLEM_KNIGHT &&
        (contest->rule || contest->theorem || contest->wrap || contest->counts_blanks ||
         contest->wants_board || contest->effort))
        return gc_fail(
            error, GRIDCERT_BAD_INPUT,
            "rules, theorems, wraps, blanks, boards and efforts are for maxx, not for knight");
    if ((unsigned)contest->wrap > GRIDCERT_WRAP_BOTH)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no wrap %d", (int)contest->wrap);
    if (contest->effort < 0 || contest->effort > GRIDCERT_MAX_EFFORT)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the effort must be from 0 to %d, not %" PRId64,
                       GRIDCERT_MAX_EFFORT, contest->effort);
    char goal[GRIDCERT_GOAL_SIZE];
    if (contest->counts_blanks && contest->rule && !gc_goals_equal(contest->rule->goal, GC_MOST_X))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "blanks are counted for the goal 'most X' alone, not for '%s'",
                       gc_goal_text(contest->rule->goal, goal));
    if (contest->rule && contest->rule->depth && (contest->wants_board || contest->counts_blanks))
        return gc_fail(
            error, GRIDCERT_BAD_INPUT,
            "with several pieces or tiles a problem asks for the value alone, and for no "
            "board or blanks");
    if (contest->wrap && contest->theorem)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "a theorem is about the plane, and takes no wrap");
    return GRIDCERT_OK;
}

gridcert_status gc_judge_begin(gc_judge *judge, const gridcert_contest *contest,
                               const gridcert_options *options, gc_readiness readiness,
                               gridcert_error *error) {
    const bool is_maxx = contest->problem == GRIDCERT_PROBLEM_MAXX;
    *judge = (gc_judge){is_maxx ? &gc_maxx_problem : &gc_knight_problem, *contest, contest->rule,
                        contest->theorem, .budget = gc_budget_start(options)};
    judge->budget.options.method = GRIDCERT_METHOD_AUTO;
    if (is_maxx && !judge->rule) judge->rule = gc_run_rule(GRIDCERT_DEFAULT_RUN);
    GC_TRY(check_contest(contest, error));
    if (judge->theorem) GC_TRY(take_theorem(judge, error));
    return judge->problem->prepare(judge, readiness, error);
}

gridcert_reach gc_judge_end(gc_judge *judge) {
    gc_lookup_release(&judge->lookup);
    gc_answers_release(&judge->answers);
    judge->reach.max_side = judge->max_side;
    return judge->reach;
}

gridcert_status gc_judge_limit(gc_judge *judge, int64_t least, int64_t usual, int64_t most,
                               gridcert_error *error) {
    int64_t side = judge->contest.max_side ? judge->contest.max_side : usual;
    if (side < least)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the largest side must be at least %" PRId64 ", not %" PRId64, least, side);
    if (side > most) {
        snprintf(judge->reach.text, sizeof judge->reach.text,
                 "sides go to %" PRId64 ", the problem's limit, and not to %" PRId64, most, side);
        side = most;
    }
    judge->least_side = least;
    judge->max_side = judge->max_input_side = side;
    return GRIDCERT_OK;
}

bool gc_judge_cites_theorem(const gc_judge *judge) {
    gridcert_wrap wrap = judge->contest.wrap;
    return judge->rule && gc_is_cited_whole(&(gridcert_board){.rule = judge->rule, .wrap = wrap});
}

gc_goal gc_judge_goal(const gc_judge *judge) {
    if (!judge->contest.counts_blanks) return gc_answers_goal(&judge->answers);
    return (gc_goal){.is_fewest = true, .per_empty = 1};
}

gridcert_status gc_judge_answer(gc_judge *judge, gc_test *test, const char *path,
                                gridcert_error *error) {
    if (test->input.failed) return gc_out_of_memory(error);
    GC_TRY(judge->problem->answer(judge, &test->input, path, &test->answer, error));
    return test->answer.failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

gridcert_status gc_judge_choose(const gc_judge *judge, gc_suite *suite, gridcert_error *error) {
    judge->problem->choose(judge, suite);
    if (suite->failed) return gc_out_of_memory(error);
    gc_suite_number(suite);
    return GRIDCERT_OK;
}

static gridcert_status validate(const gc_judge *judge, FILE *stream, const char *name,
                                gridcert_error *error) {
    char complaint[GC_COMPLAINT_SIZE];
    bool is_valid = judge->problem->programs->validate(stream, judge->least_side,
                                                       judge->max_input_side, complaint);
    if (ferror(stream)) return gc_system_failure(error, "read", name);
    return is_valid ? GRIDCERT_OK : gc_fail(error, GRIDCERT_WRONG, "%s: %s", name, complaint);
}

gridcert_status gc_judge_validate(const gc_judge *judge, const gc_buffer *input, const char *path,
                                  gridcert_error *error) {
    FILE *stream = gc_open_bytes(input);
    if (!stream) return gc_out_of_memory(error);
    gridcert_status status = validate(judge, stream, path, error);
    fclose(stream);
    return status;
}

gridcert_status gridcert_validate(const gridcert_contest *contest, const char *path,
                                  const gridcert_options *options, gridcert_reach *reach,
                                  gridcert_error *error) {
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gc_judge judge;
    gridcert_status status = gc_judge_begin(&judge, contest, options, GC_READY_TO_VALIDATE, error);
    if (!status) status = validate(&judge, stream, gc_input_name(path), error);
    const gridcert_reach reached = gc_judge_end(&judge);
    if (reach) *reach = reached;
    gc_input_close(stream);
    return status;
}

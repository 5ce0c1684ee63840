#include "src/contest/gate/trial.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

/* Shrinking ends after so many runs, or once they have taken so many time limits and seconds. */
enum { SHRINK_RUNS = 1000, SHRINK_TIME_LIMITS = 6, SHRINK_SECONDS = 2 };
enum { KIB = 1024 };

/* The first limit that a run broke, or its crash; PASSED leaves the output to be judged. */
static gridcert_outcome how_it_ended(const gc_run_limits *limits, const gc_run *run,
                                     gridcert_error *reason) {
    const gc_ending *ending = &run->ending;
    if (run->output.size > limits->output_bytes) {
        gc_describe(reason, "it printed more than %" PRIu64 " KiB", limits->output_bytes / KIB);
        return GRIDCERT_OUTCOME_TOO_MUCH_OUTPUT;
    }
    if (ending->resident_kib > limits->resident_kib) {
        gc_describe(reason, "it used more than %" PRIu64 " MiB", limits->resident_kib / KIB);
        return GRIDCERT_OUTCOME_TOO_MUCH_MEMORY;
    }
    if (ending->seconds > limits->seconds) {
        gc_describe(reason, "it ran for more than %g s", limits->seconds);
        return GRIDCERT_OUTCOME_TIME_OUT;
    }
    if (WIFSIGNALED(ending->wait_status)) {
        int number = WTERMSIG(ending->wait_status);
        gc_describe(reason, "killed by signal %d (%s)", number, strsignal(number));
        return GRIDCERT_OUTCOME_CRASH;
    }
    if (WEXITSTATUS(ending->wait_status)) {
        gc_describe(reason, "exit code %d", WEXITSTATUS(ending->wait_status));
        return GRIDCERT_OUTCOME_CRASH;
    }
    return GRIDCERT_OUTCOME_PASSED;
}

gridcert_status gc_trial_run(const gc_gate *gate, gc_trial *trial, gridcert_error *error) {
    const gc_judge *judge = gate->judge;
    GC_TRY(gc_run_program(gate->command, &trial->test.input, &gate->limits, &judge->budget,
                          &trial->run, error));
    trial->outcome = how_it_ended(&gate->limits, &trial->run, &trial->reason);
    if (trial->outcome != GRIDCERT_OUTCOME_PASSED) return GRIDCERT_OK;
    gridcert_status status =
        judge->problem->mark(judge, &trial->test, &trial->run.output, &trial->reason);
    if (status == GRIDCERT_WRONG)
        trial->outcome = GRIDCERT_OUTCOME_WRONG_ANSWER;
    else if (status)
        return gc_fail(error, status, "%s", trial->reason.message);
    return GRIDCERT_OK;
}

/* Sets `repeats` to whether the trial's input fails in the same way once more. */
static gridcert_status run_again(const gc_gate *gate, const gc_trial *trial, bool *repeats,
                                 gridcert_error *error) {
    gc_trial again = {.test = trial->test};
    gridcert_status status = gc_trial_run(gate, &again, error);
    *repeats = !status && again.outcome == trial->outcome;
    gc_run_free(&again.run);
    return status;
}

typedef struct shrinking {
    const gc_gate *gate;
    gridcert_outcome outcome;
    gc_trial smallest; /* It has passed until a smaller input fails. */
    uint64_t runs;
    double seconds;
    gridcert_status status;
    gridcert_error *error;
} shrinking;

static bool fails_alike(gc_shrinker *shrinker, gc_buffer *input) {
    shrinking *s = shrinker->context;
    gc_trial trial = {.test.input = *input};
    s->runs++;
    gc_budget_progress(&s->gate->judge->budget, "shrinking", s->runs, 0);
    s->status = gc_judge_answer(s->gate->judge, &trial.test, "a smaller input", s->error);
    if (!s->status) s->status = gc_trial_run(s->gate, &trial, s->error);
    s->seconds += trial.run.ending.seconds;
    double allowed = SHRINK_TIME_LIMITS * s->gate->limits.seconds + SHRINK_SECONDS;
    shrinker->stopped = s->status || s->runs == SHRINK_RUNS || s->seconds > allowed;
    if (s->status || trial.outcome != s->outcome) {
        gc_trial_free(&trial);
        return false;
    }
    gc_trial_free(&s->smallest);
    s->smallest = trial;
    return true;
}

/* A smaller input that failed by chance is dropped for the first, which has failed twice. */
static gridcert_status shrink(const gc_gate *gate, gc_trial *trial, gridcert_gate_failure *failure,
                              gridcert_error *error) {
    shrinking s = {.gate = gate, .outcome = trial->outcome, .error = error};
    gc_shrinker shrinker = {.fails = fails_alike, .context = &s};
    gate->judge->problem->shrink(gate->judge, &trial->test.input, &shrinker);
    bool is_smaller = s.smallest.outcome == s.outcome;
    bool is_steady = true;
    if (is_smaller && !s.status) s.status = run_again(gate, &s.smallest, &is_steady, error);
    failure->shrink_runs = is_steady ? s.runs : 0;
    failure->minimal = is_steady && !shrinker.stopped;
    if (is_smaller && is_steady) {
        gc_trial_free(trial);
        *trial = s.smallest;
    } else {
        gc_trial_free(&s.smallest);
    }
    return s.status;
}

gridcert_status gc_trial_shrink(const gc_gate *gate, gc_trial *trial, gc_gate_failure *failure,
                                gridcert_error *error) {
    bool repeats;
    gridcert_status status = run_again(gate, trial, &repeats, error);
    failure->shown.is_flaky = !status && !repeats;
    if (repeats) status = shrink(gate, trial, &failure->shown, error);
    return status == GRIDCERT_UNDECIDED ? GRIDCERT_OK : status;
}

void gc_trial_free(gc_trial *trial) {
    gc_test_free(&trial->test);
    gc_run_free(&trial->run);
}

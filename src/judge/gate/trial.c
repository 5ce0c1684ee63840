#include "src/judge/gate/trial.h"

#include "models/support/error.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

/* Shrinking ends after so many runs, or once they have taken so many time limits and seconds. */
enum { SHRINK_RUNS = 1000, SHRINK_TIME_LIMITS = 6, SHRINK_SECONDS = 2 };

static gridcert_outcome decide(const gc_run_limits *limits, gc_trial *trial) {
    const gc_ending *ending = &trial->run.ending;
    char *reason = trial->reason.text;
    size_t room = sizeof trial->reason.text;
    bool right = gc_same_words(&trial->test.answer, &trial->run.output, &trial->reason);
    if (trial->run.flooded) {
        snprintf(reason, room, "it printed more than %" PRIu64 " KiB", limits->output_bytes >> 10);
        return GRIDCERT_OUTCOME_TOO_MUCH_OUTPUT;
    }
    if (ending->resident_kib > limits->resident_kib) {
        snprintf(reason, room, "it used more than %" PRIu64 " MiB", limits->resident_kib >> 10);
        return GRIDCERT_OUTCOME_TOO_MUCH_MEMORY;
    }
    if (ending->seconds > limits->seconds) {
        snprintf(reason, room, "it ran for more than %g s", limits->seconds);
        return GRIDCERT_OUTCOME_TIME_OUT;
    }
    if (WIFSIGNALED(ending->wait_status)) {
        int number = WTERMSIG(ending->wait_status);
        snprintf(reason, room, "killed by signal %d (%s)", number, strsignal(number));
        return GRIDCERT_OUTCOME_CRASH;
    }
    if (WEXITSTATUS(ending->wait_status)) {
        snprintf(reason, room, "exit code %d", WEXITSTATUS(ending->wait_status));
        return GRIDCERT_OUTCOME_CRASH;
    }
    return right ? GRIDCERT_OUTCOME_PASSED : GRIDCERT_OUTCOME_WRONG_ANSWER;
}

gridcert_status gc_trial_run(const gc_gate *gate, gc_trial *trial, gridcert_error *error) {
    gridcert_status status = gc_run_program(gate->command, &trial->test.input, &gate->limits,
                                            &gate->budget.options, &trial->run, error);
    trial->reason.line = 1;
    if (!status) trial->outcome = decide(&gate->limits, trial);
    return status;
}

typedef struct shrinking {
    const gc_gate *gate;
    gc_trial *smallest;
    uint64_t runs;
    double seconds;
    gridcert_status status;
    gridcert_error *error;
} shrinking;

static bool fails_alike(gc_shrinker *shrinker, gc_buffer *input) {
    shrinking *s = shrinker->context;
    gc_trial trial = {.test.input = *input};
    gc_budget_progress(&s->gate->budget, "shrinking", ++s->runs, 0);
    s->status = gc_judge_answer(&s->gate->judge, &trial.test, "a smaller input", s->error);
    if (!s->status) s->status = gc_trial_run(s->gate, &trial, s->error);
    s->seconds += trial.run.ending.seconds;
    shrinker->stopped = s->status || s->runs == SHRINK_RUNS ||
                        s->seconds > SHRINK_TIME_LIMITS * s->gate->limits.seconds + SHRINK_SECONDS;
    bool alike = !s->status && trial.outcome == s->smallest->outcome;
    gc_trial_free(alike ? s->smallest : &trial);
    if (alike) *s->smallest = trial;
    return alike;
}

gridcert_status gc_trial_shrink(const gc_gate *gate, gc_trial *trial,
                                gridcert_gate_failure *failure, gridcert_error *error) {
    shrinking s = {.gate = gate, .smallest = trial, .error = error};
    gc_shrinker shrinker = {.fails = fails_alike, .context = &s};
    gate->judge.problem->shrink(&trial->test.input, &shrinker);
    failure->shrink_runs = s.runs;
    failure->minimal = !shrinker.stopped;
    return s.status == GRIDCERT_UNDECIDED ? GRIDCERT_OK : s.status;
}

void gc_trial_free(gc_trial *trial) {
    gc_test_free(&trial->test);
    gc_run_free(&trial->run);
}

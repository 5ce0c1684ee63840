/* The gate as a library call. tests/cli/test_gate.sh has the programs that misbehave. */
#include <gridcert/gate.h>

#include "models/base/parallel.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { AMPLE_SECONDS = 1000 };

static const char *const right[] = {"sh", "-c", "sleep 1000 & echo 1", NULL};
static const char *const wrong[] = {"echo", "2", NULL};

/* Every test is the 1x1 board. */
static gridcert_status gate(const char *const *command, uint64_t memory_limit) {
    gridcert_gate_options options = {
        .limits = {.time_limit = AMPLE_SECONDS, .memory_limit = memory_limit}, .random_tests = 3};
    gridcert_gate_report *report;
    gridcert_status status =
        gridcert_gate(&(gridcert_contest){.max_side = 1}, command, &options, &report, NULL);
    gridcert_gate_report_free(report);
    return status;
}

static void other_children_are_left_alone(void **state) {
    (void)state;
    int release[2], status, is_subreaper;
    assert_int_equal(pipe(release), 0);
    pid_t running = fork();
    if (running == 0) _exit(close(release[1]) == 0 && read(release[0], &status, 1) == 0 ? 7 : 1);
    pid_t ended = fork();
    if (ended == 0) _exit(8);
    assert_int_equal(waitid(P_PID, (id_t)ended, &(siginfo_t){0}, WEXITED | WNOWAIT), 0);

    assert_int_equal(gate(right, 0), GRIDCERT_OK);
    close(release[0]);
    close(release[1]);
    assert_int_equal(waitpid(running, &status, 0), running);
    assert_int_equal(WEXITSTATUS(status), 7);
    assert_int_equal(waitpid(ended, &status, 0), ended);
    assert_int_equal(WEXITSTATUS(status), 8);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(prctl(PR_GET_CHILD_SUBREAPER, &is_subreaper), 0);
    assert_false(is_subreaper);
}

static void ignored_signals_do_not_reach_the_program(void **state) {
    (void)state;
    signal(SIGCHLD, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    assert_int_equal(gate(right, 0), GRIDCERT_OK);
    assert_int_equal(gate((const char *[]){"sh", "-c", "kill -PIPE $$; echo 1", NULL}, 0),
                     GRIDCERT_WRONG);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
}

static void the_callers_memory_is_not_the_programs(void **state) {
    (void)state;
    enum { SIZE = 64 << 20 };
    volatile char *ballast = malloc(SIZE);
    for (size_t i = 0; ballast && i < SIZE; i += 4096) ballast[i] = 1;
    assert_int_equal(gate(right, 32), GRIDCERT_OK);
    free((void *)ballast);
}

static void gate_job(void *context, size_t index, unsigned worker) {
    (void)worker;
    ((gridcert_status *)context)[index] = gate(index % 2 ? wrong : right, 0);
}

static void threads_gate_at_once(void **state) {
    (void)state;
    enum { JOBS = 8 };
    gridcert_status results[JOBS];
    gc_parallel_for(4, JOBS, gate_job, results);
    for (int i = 0; i < JOBS; i++) assert_int_equal(results[i], i % 2 ? GRIDCERT_WRONG : 0);
}

static void a_failure_is_reported_in_full(void **state) {
    (void)state;
    gridcert_gate_report *report;
    gridcert_gate_options options = {.limits.time_limit = AMPLE_SECONDS};
    assert_int_equal(gridcert_gate(&(gridcert_contest){0}, wrong, &options, &report, NULL),
                     GRIDCERT_WRONG);
    assert_int_equal(report->run, 1);
    assert_int_equal(report->tests[0].outcome, GRIDCERT_OUTCOME_WRONG_ANSWER);
    const gridcert_gate_failure *failure = report->tests[0].failure;
    assert_true(failure->minimal);
    assert_string_equal(failure->input, "1 1\n");
    assert_string_equal(failure->expected, "1\n");
    assert_string_equal(failure->actual, "2\n");
    assert_string_equal(failure->picture, "an optimal 1 x 1 board\nX\n");
    gridcert_gate_report_free(report);

    assert_int_equal(gridcert_gate(&(gridcert_contest){.problem = (gridcert_problem)2}, wrong, NULL,
                                   &report, NULL),
                     GRIDCERT_BAD_INPUT);
    assert_null(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_children_are_left_alone),
        cmocka_unit_test(ignored_signals_do_not_reach_the_program),
        cmocka_unit_test(the_callers_memory_is_not_the_programs),
        cmocka_unit_test(threads_gate_at_once),
        cmocka_unit_test(a_failure_is_reported_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The promises that hold across the public API: threads, cancellation and progress. */
#include "tests/support/claims.h"
#include "tests/support/journeys.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "tests/support/messages.h"

enum { CALLERS = 4 };

typedef struct {
    pthread_t thread;
    size_t first;
    const journey *failed;
    gridcert_error error;
} caller;

static void *take_every_journey(void *argument) {
    caller *self = argument;
    for (size_t k = 0; k < journey_count && !self->failed; k++) {
        const journey *next = &journeys[(self->first + k) % journey_count];
        if (journey_take(next, (gridcert_options){.threads = 2}, &self->error)) self->failed = next;
    }
    return NULL;
}

/* Callers go in pairs, so that a journey meets both itself and others. */
static void several_threads_call_at_once(void **state) {
    (void)state;
    caller callers[CALLERS] = {0};
    for (size_t k = 0; k < CALLERS; k++) {
        callers[k].first = k / 2;
        assert_int_equal(pthread_create(&callers[k].thread, NULL, take_every_journey, &callers[k]),
                         0);
    }
    for (size_t k = 0; k < CALLERS; k++) pthread_join(callers[k].thread, NULL);
    for (size_t k = 0; k < CALLERS; k++)
        if (callers[k].failed)
            fail_msg("%s: %s", callers[k].failed->name, callers[k].error.message);
}

typedef struct {
    atomic_bool cancel;
    uint64_t cancel_at;
    uint64_t done, total; /* Not atomic: ThreadSanitizer sees it if two threads report at once. */
} watcher;

static bool is_cancelled(void *context) {
    return ((watcher *)context)->cancel;
}

static void note_progress(void *context, const char *stage, uint64_t done, uint64_t total) {
    (void)stage;
    watcher *self = context;
    self->done = done;
    self->total = total;
    if (done == self->cancel_at) self->cancel = true;
}

static gridcert_status make_table(gridcert_options options, const char *folder,
                                  gridcert_table_summary *summary, gridcert_error *error) {
    gridcert_table_spec spec = {.length = {1, 6}, .height = {1, 6}};
    return gridcert_table_write(&spec, folder, &options, summary, error);
}

static gridcert_status cancel_and_resume(gridcert_options options, const char *folder,
                                         gridcert_error *error) {
    watcher *watching = options.context;
    gridcert_table_summary summary;
    assert_int_equal(make_table(options, folder, &summary, error), GRIDCERT_UNDECIDED);
    assert_false(summary.written);

    *watching = (watcher){0};
    assert_int_equal(make_table(options, folder, &summary, error), GRIDCERT_OK);
    assert_int_equal(summary.rows, 36);
    assert_in_range(summary.reused, 5, 10);
    assert_int_equal(watching->done, 21);
    assert_int_equal(watching->total, 21);
    return GRIDCERT_OK;
}

static void a_table_reports_progress_and_can_be_cancelled(void **state) {
    (void)state;
    watcher watching = {.cancel_at = 5};
    gridcert_options options = {.method = GRIDCERT_METHOD_SAT,
                                .threads = 3,
                                .cancelled = is_cancelled,
                                .progress = note_progress,
                                .context = &watching};
    assert_int_equal(journey_take(&(journey){"cancel", cancel_and_resume}, options, NULL), 0);
}

typedef struct {
    int polls_left;
    char *certificate;
} countdown;

static bool has_run_out(void *context) {
    countdown *self = context;
    return self->polls_left-- <= 0;
}

/* The rows of 3x2 bound it exactly, so it is settled even if its prover is stopped. */
static gridcert_status stop_and_resume(gridcert_options options, const char *folder,
                                       gridcert_error *error) {
    gridcert_table_spec spec = {.length = {3, 3}, .height = {2, 2}};
    gridcert_status stopped = gridcert_table_write(&spec, folder, &options, NULL, error);
    options.cancelled = NULL;
    assert_int_equal(gridcert_table_write(&spec, folder, &options, NULL, error), GRIDCERT_OK);
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/certificates/3x2-run3.cert", folder);
    ((countdown *)options.context)->certificate = read_text(path);
    return stopped;
}

static void a_table_cancelled_at_any_poll_resumes_to_the_same_proof(void **state) {
    (void)state;
    gridcert_status status = GRIDCERT_UNDECIDED;
    for (int polls = 0; status; polls++) {
        countdown counting = {.polls_left = polls};
        gridcert_options options = {.method = GRIDCERT_METHOD_SAT,
                                    .threads = 1,
                                    .cancelled = has_run_out,
                                    .context = &counting};
        status = journey_take(&(journey){"stop", stop_and_resume}, options, NULL);
        assert_true(status == GRIDCERT_UNDECIDED || (status == GRIDCERT_OK && polls > 0));
        assert_contains(counting.certificate, "\nproof sat\n");
        free(counting.certificate);
    }
}

typedef struct {
    bool is_checking;
    int polls;
} late_cancel;

static void note_checking(void *context, const char *stage, uint64_t done, uint64_t total) {
    (void)done, (void)total;
    ((late_cancel *)context)->is_checking |= strstr(stage, "checking") != NULL;
}

/* The first poll comes before the check starts. */
static bool is_amid_check(void *context) {
    late_cancel *self = context;
    return self->is_checking && ++self->polls > 1;
}

static void a_check_that_is_under_way_has_the_grace(void **state) {
    (void)state;
    gridcert_board *board;
    assert_int_equal(gridcert_board_rectangle(13, 13, 3, &board, NULL), GRIDCERT_OK);
    for (int has_grace = 0; has_grace < 2; has_grace++) {
        late_cancel cancel = {0};
        gridcert_options options = {GRIDCERT_METHOD_DP, .threads = 1, .cancelled = is_amid_check,
                                    .progress = note_checking, .context = &cancel};
        assert_int_equal(gridcert_options_set(&options, "grace", has_grace ? "600000" : "0", NULL),
                         0);
        gridcert_result result;
        assert_int_equal(gridcert_prove(board, GRIDCERT_GOAL_PROOF, &options, &result, NULL),
                         has_grace ? GRIDCERT_OK : GRIDCERT_UNDECIDED);
        assert_true(cancel.polls > 1);
        gridcert_result_release(&result);
    }
    gridcert_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_threads_call_at_once),
        cmocka_unit_test(a_check_that_is_under_way_has_the_grace),
        cmocka_unit_test(a_table_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(a_table_cancelled_at_any_poll_resumes_to_the_same_proof)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

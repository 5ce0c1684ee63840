/* The job that checks a certificate. */
#include "src/solve/check.h"

#include "models/base/file.h"
#include "src/binding/jobs.h"

#include <pthread.h>

/* A file may take the share of the memory limit that gridcert-check gives it. */
enum { FILES_IN_MEMORY = 8 };

/* One for the process, so that each stored theorem is verified once. Without memory it stays NULL,
 * and each check has its own. */
static gridcert_checker *shared_checker;

static void make_checker(void) {
    shared_checker = gridcert_checker_new();
}

static void tell_claim(const gridcert_call *call, const check_report *report) {
    gc_tell_text(call, "text", report->text);
    gc_tell_flag(call, "theorem", report->theorem);
    if (!report->theorem) gc_tell_bounds(call, report->lower, report->upper);
    gc_tell_text(call, "boards", report->count);
    gc_tell_text(call, "classes", report->classes);
    gc_tell_kind(call, "claim");
}

static gridcert_status check_text(const gridcert_call *call, const gc_buffer *text,
                                  gridcert_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_checker);
    gc_buffer comments;
    FILE *stream = gc_buffer_open(&comments);
    if (!stream) return gc_out_of_memory(error);
    const check_request request = {text->data, text->size, .comments = stream};
    const gridcert_options options = gc_binding_options(call);
    check_report report;
    gridcert_status status =
        gc_check_given(shared_checker, call->theorem, request, &options, &report, error);
    status = gc_tell_written(call, "comments", &comments, stream, status, error);
    if (!status) tell_claim(call, &report);
    check_report_release(&report);
    return status;
}

gridcert_status gc_job_check(gridcert_call *call, gridcert_error *error) {
    const gc_buffer *given = gc_field_text(call, "certificate");
    if (given) return check_text(call, given, error);
    const char *path = gc_field_word(call, "certificate-file");
    if (!path) return gc_fail(error, GRIDCERT_BAD_INPUT, "give a certificate");
    gc_budget_resolve(&call->clock);
    gc_buffer text = {0};
    gridcert_status status = gc_file_read(path, gc_budget_bytes(&call->clock) / FILES_IN_MEMORY,
                                          &call->clock, &text, error);
    if (!status) status = check_text(call, &text, error);
    gc_buffer_free(&text);
    return status == GRIDCERT_WRONG ? gc_fail(error, status, "%s: %s", path, error->message)
                                    : status;
}

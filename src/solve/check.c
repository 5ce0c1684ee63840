#include "src/solve/check.h"

#include "models/base/array.h"
#include "verify/engines/theorem/handle.h"
#include "verify/engines/theorem/theorem.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct verified_theorem {
    const gridcert_theorem *stored;
    check_theorem *statement;
} verified_theorem;

struct gridcert_checker {
    pthread_mutex_t lock;
    GC_ARRAY(verified_theorem) theorems;
};

typedef struct session {
    gridcert_checker *checker; /* NULL to take stored theorems as proven. */
    const gridcert_theorem *given;
    const gc_budget *budget;
    gridcert_status theorem_status;
    gridcert_error *error;
} session;

gridcert_checker *gridcert_checker_new(void) {
    gridcert_checker *checker = malloc(sizeof *checker);
    if (checker) *checker = (gridcert_checker){.lock = PTHREAD_MUTEX_INITIALIZER};
    return checker;
}

static void forget_theorems(gridcert_checker *checker) {
    for (size_t k = 0; k < checker->theorems.count; k++) free(checker->theorems.items[k].statement);
    free(checker->theorems.items);
}

void gridcert_checker_free(gridcert_checker *checker) {
    if (checker) forget_theorems(checker);
    free(checker);
}

static bool must_stop(void *context) {
    return gc_budget_poll(((const session *)context)->budget, NULL) != GRIDCERT_OK;
}

static gridcert_status run_checker(session *self, check_request request, check_report *report) {
    request.stop = must_stop;
    request.context = self;
    request.memory_limit = gc_budget_bytes(self->budget);
    check_verdict verdict = check_certificate(&request, report);
    if (verdict == CHECK_VERIFIED) return GRIDCERT_OK;
    if (self->theorem_status) return self->theorem_status;
    if (verdict == CHECK_NO_MEMORY) return gc_out_of_memory(self->error);
    if (verdict == CHECK_REJECTED) return gc_fail(self->error, GRIDCERT_WRONG, "%s", report->text);
    if (verdict == CHECK_OTHER_RULE)
        return gc_fail(self->error, GRIDCERT_BAD_INPUT, "%s", report->text);
    GC_TRY(gc_budget_poll(self->budget, self->error));
    return gc_stop(self->budget, report->lacked_memory ? GC_CAUSE_MEMORY : GC_CAUSE_EFFORT,
                   self->error, "the check was stopped: %s", report->text);
}

/* The caller holds the lock. */
static gridcert_status verify_once(const session *self, const gridcert_theorem *stored,
                                   const check_theorem **statement) {
    gridcert_checker *checker = self->checker;
    for (size_t k = 0; k < checker->theorems.count; k++)
        if (checker->theorems.items[k].stored == stored)
            *statement = checker->theorems.items[k].statement;
    if (*statement) return GRIDCERT_OK;
    if (!GC_RESERVE(&checker->theorems, 1)) return gc_out_of_memory(self->error);

    session inner = {.budget = self->budget, .error = self->error};
    check_request request = {0};
    request.text = stored->text;
    request.size = stored->size;
    check_report report;
    GC_TRY(run_checker(&inner, request, &report));
    checker->theorems.items[checker->theorems.count++] = (verified_theorem){stored, report.theorem};
    *statement = report.theorem;
    report.theorem = NULL;
    check_report_release(&report);
    return GRIDCERT_OK;
}

static const check_theorem *find_theorem(void *context, const char *hash) {
    session *self = context;
    if (self->given && strcmp(self->given->sha256, hash) == 0) return self->given->statement;
    const gridcert_theorem *stored = gc_theorem_stored_as(hash);
    if (!stored) return NULL;
    if (!self->checker) return stored->statement;
    const check_theorem *statement = NULL;
    pthread_mutex_lock(&self->checker->lock);
    self->theorem_status = verify_once(self, stored, &statement);
    pthread_mutex_unlock(&self->checker->lock);
    return statement;
}

gridcert_status gc_check_with(check_request request, const gc_budget *budget, check_report *report,
                              gridcert_error *error) {
    request.find_theorem = find_theorem;
    return run_checker(&(session){.budget = budget, .error = error}, request, report);
}

gridcert_status gc_check_own(const gc_buffer *text, const gridcert_theorem *theorem,
                             const gc_budget *budget, gridcert_error *error) {
    const check_request request = {
        .text = text->data, .size = text->size, .find_theorem = find_theorem};
    check_report report;
    const gridcert_status status = run_checker(
        &(session){.given = theorem, .budget = budget, .error = error}, request, &report);
    check_report_release(&report);
    return status;
}

gridcert_status gc_check_given(gridcert_checker *checker, const gridcert_theorem *theorem,
                               check_request request, const gridcert_options *options,
                               check_report *report, gridcert_error *error) {
    const gc_budget budget = gc_budget_start(options);
    gridcert_checker own = {.lock = PTHREAD_MUTEX_INITIALIZER};
    session self = {checker ? checker : &own, theorem, &budget, .error = error};
    request.find_theorem = find_theorem;
    const gridcert_status status = run_checker(&self, request, report);
    forget_theorems(&own);
    return status;
}

gridcert_status gridcert_check(gridcert_checker *checker, const char *text, size_t size,
                               const gridcert_options *options, gridcert_claim *claim,
                               gridcert_error *error) {
    static const gridcert_outline outlines[] = {[CHECK_RECTANGLE] = GRIDCERT_RECTANGLE,
                                                [CHECK_SHAPE] = GRIDCERT_SHAPE,
                                                [CHECK_TRIANGLE] = GRIDCERT_TRIANGLE,
                                                [CHECK_HEXAGON] = GRIDCERT_HEXAGON,
                                                [CHECK_MODEL] = GRIDCERT_MODEL};
    const check_request request = {.text = text, .size = size};
    check_report report;
    const gridcert_status status = gc_check_given(checker, NULL, request, options, &report, error);
    check_report_release(&report);
    if (status || !claim) return status;
    *claim = (gridcert_claim){.length = report.length,
                              .height = report.height,
                              .run = (int)report.run,
                              .is_shape = report.outline != CHECK_RECTANGLE &&
                                          report.outline != CHECK_MODEL,
                              .lower = report.lower,
                              .upper = report.upper,
                              .outline = outlines[report.outline]};
    snprintf(claim->text, sizeof claim->text, "%s", report.text);
    return GRIDCERT_OK;
}

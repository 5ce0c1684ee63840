/* The library's one way into the trusted checker. */
#include "verify/check/check.h"
#include "models/support/error.h"
#include "src/prove/prove.h"

#include <gridcert/theorem.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct gridcert_checker {
    pthread_mutex_t lock;
    check_theorem *theorem; /* NULL until the library's copy has been verified. */
};

typedef struct {
    gridcert_checker *checker;
    const gc_budget *budget;
    gridcert_status theorem_status;
    gridcert_error *error;
} session;

gridcert_checker *gridcert_checker_new(void) {
    gridcert_checker *checker = malloc(sizeof *checker);
    if (checker) *checker = (gridcert_checker){.lock = PTHREAD_MUTEX_INITIALIZER};
    return checker;
}

void gridcert_checker_free(gridcert_checker *checker) {
    if (checker) free(checker->theorem);
    free(checker);
}

static bool must_stop(void *context) {
    return gc_budget_poll(((const session *)context)->budget, NULL) != GRIDCERT_OK;
}

static const check_theorem *find_theorem(void *context, const char *hash);

static gridcert_status run_checker(session *self, check_request request, check_report *report) {
    request.find_theorem = self->checker ? find_theorem : NULL;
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

static const check_theorem *find_theorem(void *context, const char *hash) {
    session *self = context;
    if (strcmp(hash, gridcert_theorem_hash()) != 0) return NULL;
    pthread_mutex_lock(&self->checker->lock);
    if (!self->checker->theorem) {
        session inner = {.budget = self->budget, .error = self->error};
        size_t size;
        const char *text = gridcert_theorem_certificate(&size);
        check_report report;
        self->theorem_status =
            run_checker(&inner, (check_request){.text = text, .size = size}, &report);
        if (!self->theorem_status) self->checker->theorem = report.theorem;
    }
    const check_theorem *theorem = self->checker->theorem;
    pthread_mutex_unlock(&self->checker->lock);
    return theorem;
}

gridcert_status gc_check_with(check_request request, const gc_budget *budget, check_report *report,
                              gridcert_error *error) {
    gridcert_checker own = {.lock = PTHREAD_MUTEX_INITIALIZER};
    session self = {.checker = &own, .budget = budget, .error = error};
    gridcert_status status = run_checker(&self, request, report);
    free(own.theorem);
    return status;
}

gridcert_status gc_check_aloud(gridcert_checker *checker, const char *text, size_t size,
                               const gc_budget *budget, FILE *comments, gridcert_claim *claim,
                               gridcert_error *error) {
    gridcert_checker own = {.lock = PTHREAD_MUTEX_INITIALIZER};
    session self = {.checker = checker ? checker : &own, .budget = budget, .error = error};
    check_report report;
    gridcert_status status = run_checker(
        &self, (check_request){.text = text, .size = size, .comments = comments}, &report);
    free(own.theorem);
    if (status) return status;
    check_report_release(&report);
    if (!claim) return GRIDCERT_OK;
    *claim = (gridcert_claim){.length = report.length,
                              .height = report.height,
                              .run = (int)report.run,
                              .is_shape = report.is_shape,
                              .lower = report.lower,
                              .upper = report.upper};
    snprintf(claim->text, sizeof claim->text, "%s", report.text);
    return GRIDCERT_OK;
}

gridcert_status gc_check(gridcert_checker *checker, const char *text, size_t size,
                         const gc_budget *budget, gridcert_claim *claim, gridcert_error *error) {
    return gc_check_aloud(checker, text, size, budget, NULL, claim, error);
}

gridcert_status gridcert_check(gridcert_checker *checker, const char *text, size_t size,
                               const gridcert_options *options, gridcert_claim *claim,
                               gridcert_error *error) {
    gc_budget budget = gc_budget_start(options);
    return gc_check(checker, text, size, &budget, claim, error);
}

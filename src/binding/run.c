/* Running a job by its name. */
#include "src/binding/jobs.h"

#include <string.h>

static const struct {
    const char *name;
    gc_binding_job *run;
} jobs[] = {
    {"rule", gc_job_rule},       {"solve", gc_job_solve},     {"count", gc_job_count},
    {"list", gc_job_list},       {"score", gc_job_score},     {"judge", gc_job_judge},
    {"check", gc_job_check},     {"picture", gc_job_picture},
/* A derivation needs GLPK, which the page lacks. */
#ifndef __EMSCRIPTEN__
    {"theorem", gc_job_theorem}, {"load", gc_job_load},       {"look-up", gc_job_look_up},
    {"save", gc_job_save},
#endif
};

static gridcert_status run(gridcert_call *call, const char *job, gridcert_error *error) {
    GC_TRY(gc_binding_start(call, error));
    for (size_t k = 0; k < sizeof jobs / sizeof *jobs; k++)
        if (strcmp(jobs[k].name, job) == 0) return jobs[k].run(call, error);
    return gc_fail(error, GRIDCERT_BAD_INPUT, "there is no job '%.64s'", job);
}

void gridcert_call_run(gridcert_call *call, const char *job) {
    gridcert_error error = {""};
    const gridcert_status status = run(call, job, &error);
    gc_tell_number(call, "status", status);
    gc_tell_text(call, "message", status ? error.message : "");
    gc_tell_kind(call, "end");
}

#include "models/cnf/cnf.h"
#include "models/support/error.h"
#include "verify/lemma/dolls.h"
#include "verify/sat/lrat.h"
#include "verify/sat/solver.h"

#include <stdlib.h>

/* The formula of one X more than the step's bound. Release it whatever the status. */
static gridcert_status encode(const gc_step *step, const gc_budget *budget, gc_cnf *cnf,
                              gridcert_error *error) {
    size_t count = gc_step_citation_count(step);
    gc_cut *cuts = calloc(count + 1, sizeof *cuts);
    *cnf = (gc_cnf){0};
    if (!cuts) return gc_out_of_memory(error);
    for (size_t k = 0; k < count; k++) cuts[k] = gc_step_citations(step)[k].cut;
    gridcert_status status =
        gc_cnf_build(&step->board, step->most + 1, cuts, count, budget, cnf, error);
    free(cuts);
    return status;
}

/* Refutes the formula, or else replaces `best` by a model of it. */
static gridcert_status attempt(const gc_cnf *cnf, const gc_budget *budget, gc_step *step,
                               gridcert_placement *best, bool *improved, gridcert_error *error) {
    gc_buffer learned = {0};
    gc_sat *sat = gc_sat_new(budget, &learned);
    if (!sat) return gc_out_of_memory(error);
    gc_sat_add(sat, gc_cnf_literals(cnf), gc_cnf_size(cnf));
    gridcert_status status = gc_sat_solve(sat, improved, error);
    for (int cell = 0; !status && *improved && cell < best->length * best->height; cell++)
        if (best->cells[cell] != GC_HOLE)
            best->cells[cell] = gc_sat_value(sat, cell + 1) ? GC_X : GC_FREE;
    gc_sat_free(sat);
    if (!status && !*improved)
        status = gc_lrat_from_rup(cnf, &learned, budget, &step->refutation, error);
    gc_buffer_free(&learned);
    return status;
}

static gridcert_status settle(const gc_dolls *dolls, gc_step *step, gridcert_placement *best,
                              gridcert_error *error) {
    gridcert_status status = GRIDCERT_OK;
    for (bool improved = true; improved && !status;) {
        int before = step->most;
        gc_cnf cnf;
        status = encode(step, dolls->budget, &cnf, error);
        if (!status) status = attempt(&cnf, dolls->budget, step, best, &improved, error);
        gc_cnf_release(&cnf);
        if (status || !improved) break;
        gc_dolls_adopt(step, best);
        if (step->most <= before)
            status = gc_fail(error, GRIDCERT_FAILED, "PicoSAT's model has too few Xs");
    }
    return status;
}

/* The formula's last clause is the empty one. */
static gridcert_status add_up(gc_step *step, gridcert_error *error) {
    gc_budget unlimited = gc_budget_start(NULL);
    gc_cnf cnf;
    gridcert_status status = encode(step, &unlimited, &cnf, error);
    gc_buffer_printf(&step->refutation, "%d 0 %d 0\n", cnf.clauses + 1, cnf.clauses);
    gc_cnf_release(&cnf);
    return status;
}

gridcert_status gc_prove_sat(const gc_task *task, gc_outcome *outcome, gridcert_error *error) {
    static const gc_solver solver = {GRIDCERT_METHOD_SAT, "sat", settle, add_up};
    return gc_dolls_prove(&solver, task, outcome, error);
}

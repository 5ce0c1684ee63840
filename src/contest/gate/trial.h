/* Judging the program on one test, and shrinking a test that it fails. */
#ifndef GC_TRIAL_H
#define GC_TRIAL_H

#include "src/contest/gate/run.h"
#include "src/contest/problems/problem.h"

#include <gridcert/gate.h>

typedef struct gc_gate {
    gc_judge *judge; /**< Its budget has no deadline. */
    const char *const *command;
    gc_run_limits limits;
} gc_gate;

typedef struct gc_trial {
    gc_test test;
    gc_run run;
    gridcert_outcome outcome;
    gridcert_error reason; /**< Unless it passed. */
} gc_trial;

/** What a report's gridcert_gate_failure is the start of. */
typedef struct gc_gate_failure {
    gridcert_gate_failure shown;
    uint64_t input_hash;
} gc_gate_failure;

/** Runs the program on `trial->test`, which has its answer, and fills in the rest. */
gridcert_status gc_trial_run(const gc_gate *gate, gc_trial *trial, gridcert_error *error);

/** Runs a failed trial again. If it fails alike, replaces it by the smallest found that fails alike
 *  twice. Notes what happened in `failure`. Cancellation only cuts it short. */
gridcert_status gc_trial_shrink(const gc_gate *gate, gc_trial *trial, gc_gate_failure *failure,
                                gridcert_error *error);

void gc_trial_free(gc_trial *trial);

#endif

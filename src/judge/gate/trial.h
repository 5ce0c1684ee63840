/* Judging the program on one test, and shrinking a test that it fails. */
#ifndef GC_TRIAL_H
#define GC_TRIAL_H

#include "src/judge/gate/run.h"
#include "src/judge/problems/problem.h"
#include "src/judge/problems/text.h"

#include <gridcert/gate.h>

typedef struct gc_gate {
    gc_judge judge;
    const char *const *command;
    gc_run_limits limits;
    gc_budget budget; /**< For cancellation and progress; it has no deadline. */
} gc_gate;

typedef struct gc_trial {
    gc_test test;
    gc_run run;
    gridcert_outcome outcome;
    gc_difference reason; /**< Its line is 1 unless the answer is wrong on a later one. */
} gc_trial;

/** Runs the program on `trial->test`, which has its answer, and fills in the rest. */
gridcert_status gc_trial_run(const gc_gate *gate, gc_trial *trial, gridcert_error *error);

/** Replaces a failed trial by the smallest found with the same outcome, and notes the effort in
 *  `failure`. Cancellation only cuts it short. */
gridcert_status gc_trial_shrink(const gc_gate *gate, gc_trial *trial,
                                gridcert_gate_failure *failure, gridcert_error *error);

void gc_trial_free(gc_trial *trial);

#endif

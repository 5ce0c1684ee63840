/* One run of the program under test. */
#ifndef GC_RUN_H
#define GC_RUN_H

#include "models/base/budget.h"
#include "models/base/buffer.h"
#include "src/contest/gate/supervisor.h"

typedef struct gc_run {
    gc_ending ending;
    gc_buffer output;      /**< The start of stdout, up to a little past the limit. */
    gc_buffer diagnostics; /**< The end of stderr. */
    uint64_t output_left_out, diagnostics_left_out; /**< The bytes after and before those. */
} gc_run;

/** Runs `command` with `input` as a file on its stdin, and returns once all its processes are gone.
 *  GRIDCERT_BAD_INPUT if it cannot be executed, and GRIDCERT_UNDECIDED if `budget` is cancelled.
 *  Free `run` whatever the status. */
gridcert_status gc_run_program(const char *const *command, const gc_buffer *input,
                               const gc_run_limits *limits, const gc_budget *budget, gc_run *run,
                               gridcert_error *error);

void gc_run_free(gc_run *run);

#endif

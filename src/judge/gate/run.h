/* One run of the program under test. */
#ifndef GC_RUN_H
#define GC_RUN_H

#include "models/support/buffer.h"
#include "src/judge/gate/supervisor.h"

#include <gridcert/options.h>

typedef struct gc_run {
    gc_ending ending;
    bool flooded;          /**< It passed the output limit, and was stopped. */
    gc_buffer output;      /**< Up to a little past the limit. */
    gc_buffer diagnostics; /**< The start of stderr. */
} gc_run;

/** Runs `command` with `input` as a file on its stdin, and returns once all its processes are gone.
 *  GRIDCERT_BAD_INPUT if it cannot be executed, and GRIDCERT_UNDECIDED if `options` cancels it.
 *  Free `run` whatever the status. */
gridcert_status gc_run_program(const char *const *command, const gc_buffer *input,
                               const gc_run_limits *limits, const gridcert_options *options,
                               gc_run *run, gridcert_error *error);

void gc_run_free(gc_run *run);

#endif

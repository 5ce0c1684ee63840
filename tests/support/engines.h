/* Running one engine by itself, from the worst board there is: the required Xs. */
#ifndef TEST_ENGINES_H
#define TEST_ENGINES_H

#include "verify/engines/engine.h"

extern const gc_engine gc_crystal_engine, gc_exchange_engine, gc_ilp_engine, gc_panels_engine,
    gc_parts_engine, gc_polish_engine, gc_propose_engine, gc_run3_engine, gc_sat_engine,
    gc_wander_engine;

/** What an engine found. Nothing of it has been checked. */
typedef struct findings {
    gridcert_status status;
    gridcert_error error;
    gc_witness witness; /**< It always has a placement or a stretch. */
    gc_bound bound;
    uint64_t work;
} findings;

/** Ends the engine after `work` steps, unless that is 0. `options` may be NULL. */
findings run_engine(const gc_engine *engine, const gridcert_board *board,
                    const gridcert_options *options, uint64_t work);

void findings_release(findings *found);

/** The stored theorem's value for run 3. */
int64_t run3_value(int64_t length, int64_t height);

/** A window of a theorem's board, which the caller frees. */
gridcert_placement *theorem_window(const gridcert_theorem *theorem, int64_t length, int64_t height,
                                   gridcert_window window);

/** The checker's word on a claim of `upper` with this proof, and with this placement as witness. */
gridcert_status verdict_on_proof(const gridcert_board *board, const gridcert_placement *witness,
                                 int64_t upper, const gc_buffer *proof);

#endif

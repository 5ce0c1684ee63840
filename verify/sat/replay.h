/* Replaying a solver's learned clauses, to find which earlier clauses each one rests on. */
#ifndef GC_SAT_REPLAY_H
#define GC_SAT_REPLAY_H

#include "models/cnf/cnf.h"

typedef struct gc_replay gc_replay;

/** A clause, and the numbers of its hints in the order that LRAT wants. */
typedef struct gc_derivation {
    const int *literals, *hints;
    int size, hint_count;
} gc_derivation;

/** Starts from the formula's clauses, numbered from 1. NULL if there is no memory. */
gc_replay *gc_replay_new(const gc_cnf *cnf);

/** Takes NULL. */
void gc_replay_free(gc_replay *replay);

/** Adds a clause, unless it is known to be true, and the unit clauses that follow from it.
 *  GRIDCERT_FAILED if unit propagation does not imply it. */
gridcert_status gc_replay_derive(gc_replay *replay, const int *literals, int size,
                                 gridcert_error *error);

/** Whether the last clause is a derived, empty one. Nothing may be added after that. */
bool gc_replay_refuted(const gc_replay *replay);

int gc_replay_count(const gc_replay *replay);

/** Valid until the next clause is added. */
gc_derivation gc_replay_clause(const gc_replay *replay, int id);

/** About the memory in use. */
uint64_t gc_replay_bytes(const gc_replay *replay);

#endif

/* Replaying a solver's learned clauses, to find which earlier clauses each one rests on. Clauses
 * are numbered from 1. */
#ifndef GC_SAT_REPLAY_H
#define GC_SAT_REPLAY_H

#include "models/base/budget.h"

/** A bound on the memory of a replay that has no clause yet. */
enum { GC_REPLAY_BYTES_PER_VARIABLE = 200 };

typedef struct gc_replay gc_replay;

/** A clause, and the numbers of its hints in the order that LRAT wants. */
typedef struct gc_derivation {
    const int *literals, *hints;
    int size, hint_count;
} gc_derivation;

/** NULL if there is no memory. Borrows `budget`. */
gc_replay *gc_replay_new(int variables, const gc_budget *budget);

/** Takes NULL. */
void gc_replay_free(gc_replay *replay);

/** Stores the formula's next clause. All are given before any is used. */
gridcert_status gc_replay_give(gc_replay *replay, const int *literals, int size,
                               gridcert_error *error);

/** Puts a clause of the formula to use, and adds the unit clauses that follow. */
gridcert_status gc_replay_use(gc_replay *replay, int id, gridcert_error *error);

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

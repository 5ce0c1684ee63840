/* Cases that outlast a run, and are shared out among shards.
 *
 * A case's key is the path of splits that leads to it. The store has the bound and proof of each
 * finished case, the site of each split that memory forced, and each shard's best fillings. None of
 * that is believed: the proof that it goes into is checked. Without `solver->shard` the calls that
 * recall and keep do nothing. */
#ifndef GC_STORED_H
#define GC_STORED_H

#include "verify/engines/parts/case.h"

/** Makes the first splits of the root, which depend on nothing but its system. Only with more than
 *  16 shards are there more of them. The cases at their ends are numbered. */
gridcert_status gc_share_out(gc_parts_solver *solver);

/** Whether a case is numbered, and not this shard's. */
bool gc_is_foreign(const gc_parts_solver *solver, const gc_proof_case *self);

/** Says in `solver->shard` which numbered cases are still needed. */
void gc_report_shares(const gc_parts_solver *solver);

/** Splits a part if an earlier run did, and takes its finished cases. */
gridcert_status gc_recall_split(gc_parts_solver *solver, gc_part *part);

gridcert_status gc_keep_split(gc_parts_solver *solver, const gc_part *part);

/** Keeps the filling of a split part, if it is better than the one kept. */
gridcert_status gc_keep_filling(gc_parts_solver *solver, gc_part *part);

/** Keeps a case that needs no more work. */
gridcert_status gc_keep_case(gc_parts_solver *solver, gc_proof_case *self);

#endif

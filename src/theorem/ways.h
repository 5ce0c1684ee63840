/* The ways to solve widths. Each is GRIDCERT_UNDECIDED if it fails, and then adds no case. */
#ifndef GC_DERIVE_WAYS_H
#define GC_DERIVE_WAYS_H

#include "src/theorem/draft.h"

/* Each of these takes a width of which `width`, `is_tall` and `first` are set. */

/** By its exact strip, if the automaton is no larger than `most_size`. */
gridcert_status gc_solve_by_strip(gc_theorem_draft *draft, gc_width *cases, uint64_t most_size,
                                  gridcert_error *error);

/** By the crystals and the cuts that are known, with nothing more to prove. */
gridcert_status gc_solve_by_cuts(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error);

/** By proving a slab that is as sparse as the crystals, and each board up to the first of its
 *  class that stretches. The draft must be dissectable. */
gridcert_status gc_solve_by_proofs(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error);

/** By a banded strip, with the period of the wide boards, which must be solved. */
gridcert_status gc_solve_by_bands(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error);

/** A triangle, by a proof of its own. */
gridcert_status gc_solve_triangle(gc_theorem_draft *draft, gc_width *cases, gridcert_error *error);

/* These two set the draft's `wide`. */

/** If the last two periods of solved widths grow as some dissection allows. If they do not, that is
 * no error. */
gridcert_status gc_close_by_dissection(gc_theorem_draft *draft, gridcert_error *error);

/** Whether the draft's window is as sparse as its crystals, and those have a short period. Any
 * other ring cannot close, or has hundreds of classes of boards to seek. */
bool gc_is_ring_promising(const gc_theorem_draft *draft);

/** By that window and a ring. */
gridcert_status gc_close_by_ring(gc_theorem_draft *draft, gridcert_error *error);

/** Makes optimal each of `count` placements on rectangles. If the draft is dissectable, it adds the
 * proofs to the lemmas. */
gridcert_status gc_prove_boards(gc_theorem_draft *draft, gridcert_placement **boards[],
                                size_t count, gridcert_error *error);

#endif

/* The best board and the best bound so far. Engines meet only here, and the checker guards the way
 * in, so whenever a search stops this has a true certificate. */
#ifndef GC_SOLVE_INCUMBENT_H
#define GC_SOLVE_INCUMBENT_H

#include "verify/engines/engine.h"

typedef struct gc_incumbent {
    const gridcert_board *board;
    gc_budget *budget;
    const gridcert_theorem *theorem; /**< One that bounds may cite, besides the stored ones. */
    bool is_unchecked; /**< For a proof that is to be nested in another, and checked there. */
    uint64_t lent;     /**< Bytes that paused engines may be holding. */

    gc_witness witness;
    gc_bound trivial; /**< Its proof is quick to check, so each witness is checked beside it. */
    gc_bound proven;  /**< The best of all other bounds. */
    bool is_trivial_checked;
    double grace_ends; /**< When checking must end, once a limit has been met; until then 0. */
} gc_incumbent;

/** Starts from the required Xs if those are legal, with no bound. The board is in normal form. */
gc_incumbent gc_incumbent_start(const gridcert_board *board, gc_budget *budget);

void gc_incumbent_release(gc_incumbent *self);

/** The better bound of the two; the proven one if they are equal. */
const gc_bound *gc_incumbent_bound(const gc_incumbent *self);

/** Whether a bound shows the best board to be optimal, or none to be legal. */
bool gc_incumbent_is_met(const gc_incumbent *self, int64_t upper);

static inline bool gc_incumbent_is_settled(const gc_incumbent *self) {
    return gc_incumbent_is_met(self, gc_incumbent_bound(self)->upper);
}

/** The budget, less the bytes that the incumbent holds or has lent. */
gc_budget gc_incumbent_budget(const gc_incumbent *self);

/** Whether it is too late for any check, and so for any search. */
bool gc_incumbent_is_past_grace(const gc_incumbent *self);

/** GRIDCERT_UNDECIDED, with the reason, unless the limits leave room for placements on the board.
 */
gridcert_status gc_incumbent_afford_cells(const gc_incumbent *self, gridcert_error *error);

/** The bytes that this sets aside. */
uint64_t gc_incumbent_cell_bytes(const gc_incumbent *self);

/** These take over a witness or a bound whatever the status, and keep it if it is the best so far
 *  and the checker confirms it. One that is rejected is GRIDCERT_FAILED. Of equal bounds, one that
 *  cites no file is better. A check may outlast the budget by a moment. */
gridcert_status gc_incumbent_offer_witness(gc_incumbent *self, gc_witness *witness,
                                           gridcert_error *error);
gridcert_status gc_incumbent_offer_bound(gc_incumbent *self, gc_bound *bound,
                                         gridcert_error *error);

/** The same for what the checker has seen already. */
void gc_incumbent_take(gc_incumbent *self, gc_witness *witness, gc_bound *bound);

/** Has the checker confirm the witness together with `bound`, and with `count` if that is given.
 *  `certificate`, if given, gets the text that was verified. */
gridcert_status gc_incumbent_check(gc_incumbent *self, const gc_bound *bound, const char *count,
                                   gc_buffer *certificate, gridcert_error *error);

/** Gives the witness its placement, if it has none. While no board is known, that has the required
 * Xs. */
gridcert_status gc_incumbent_draw(gc_incumbent *self, gridcert_error *error);

#endif

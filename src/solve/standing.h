/* The best that is known of one board. Whenever the search stops, this has a certificate. */
#ifndef GC_STANDING_H
#define GC_STANDING_H

#include "models/puzzle/stretch.h"
#include "verify/engines/engine.h"

#include <gridcert/prove.h>

/** An upper bound, and what it rests on. */
typedef struct gc_bound {
    int64_t upper;
    gridcert_method method; /**< GRIDCERT_METHOD_AUTO for a count of disjoint forbidden sets. */
    gc_buffer proof;        /**< From the word `proof` on. */
    bool needs_version_2;
    bool is_citation; /**< Whether the proof names a theorem's file. */
} gc_bound;

/** A legal placement: `stretch`, if that has a stored board, and `placement`, if that is given,
 *  are both it. With neither, it is the required Xs alone. */
typedef struct gc_witness {
    int64_t count;
    gridcert_placement *placement;
    gc_stretch stretch;
} gc_witness;

typedef struct gc_standing {
    const gridcert_board *board;
    const gc_budget *budget;
    gc_witness witness;
    gc_bound counted; /**< The bound that needs no search. */
    gc_bound proven;  /**< The best of all others; its `upper` is INT64_MAX while there is none. */
    bool is_count_checked; /**< Whether the checker has confirmed `counted`. */
    double grace_ends;     /**< When checking must end, once a limit has been met; until then 0. */
} gc_standing;

/** Whether work that ended so has left true bounds. */
static inline bool gc_has_bounds(gridcert_status status) {
    return status == GRIDCERT_OK || status == GRIDCERT_UNDECIDED;
}

/** Starts from the required Xs and the counted bound. Release `standing` whatever the status. */
gridcert_status gc_standing_start(gc_standing *standing, const gridcert_board *board,
                                  const gc_budget *budget, gridcert_error *error);

void gc_standing_release(gc_standing *standing);

/** The better bound of the two; the proven one if they are equal. */
const gc_bound *gc_standing_bound(const gc_standing *standing);

bool gc_standing_is_settled(const gc_standing *standing);

/** `budget` less the bytes that the standing holds, and with only `share` of the time that is left.
 */
gc_budget gc_standing_budget(const gc_standing *standing, const gc_budget *budget, double share);

/** Whether it is too late for any check, and so for any search. */
bool gc_standing_is_past_grace(const gc_standing *standing);

/** Has the checker confirm a witness, or the standing's own for NULL, and a bound together.
 *  GRIDCERT_FAILED if it rejects them. It may outlast the budget by a moment. */
gridcert_status gc_standing_check(gc_standing *standing, const gc_witness *witness,
                                  const gc_bound *bound, gridcert_error *error);

/** Takes over `witness` or `bound`, which is left empty, and keeps it if it is the best so far.
 *  Of equal bounds, one that cites no file is better. */
void gc_standing_take_witness(gc_standing *standing, gc_witness *witness);
void gc_standing_take_bound(gc_standing *standing, gc_bound *bound);

/** Checks a witness that beats the standing's, and then takes it over whatever the status.
 *  An illegal one is GRIDCERT_FAILED. */
gridcert_status gc_standing_offer(gc_standing *standing, gc_witness *witness,
                                  gridcert_error *error);

/** The same for a bound. */
gridcert_status gc_standing_offer_bound(gc_standing *standing, gc_bound *bound,
                                        gridcert_error *error);

/** Gives the witness its placement, if it has none. */
gridcert_status gc_standing_draw(gc_standing *standing, gridcert_error *error);

/** Fills in the bounds, the method, the placement if there is one, and perhaps the certificate.
 *  The result takes the placement over. */
gridcert_status gc_standing_report(gc_standing *standing, bool wants_certificate,
                                   gridcert_result *result, gridcert_error *error);

void gc_witness_release(gc_witness *witness);

#endif

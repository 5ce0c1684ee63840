/* What a theorem tells of a board: the board's own theorem, or else the one stored for its rule. */
#ifndef GC_KNOWN_H
#define GC_KNOWN_H

#include "src/solve/standing.h"

#include <gridcert/theorem.h>
#include <gridcert/view.h>

/** Whether that theorem gives the board's maximum. Constant time. */
bool gc_theorem_covers(const gridcert_board *board);

/** Bounds any board by the theorem's value for its plain rectangle, where there is one and that is
 *  sound. The proof cites the theorem. */
gridcert_status gc_offer_theorem_bound(gc_standing *standing, gridcert_error *error);

/** Offers a shape the theorem's board for its rectangle, less the Xs that fall in holes. */
gridcert_status gc_offer_theorem_board(gc_standing *standing, gridcert_error *error);

/** If the standing's bound cites a theorem, puts the pieces of the theorem that it needs in place
 *  of the citation. It keeps the citation if they cannot be had, or checked within the limits. */
gridcert_status gc_spell_out_citation(gc_standing *standing, gridcert_error *error);

#endif

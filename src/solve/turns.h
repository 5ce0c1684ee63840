/* The order in which the proposer and the provers get their turns. */
#ifndef GC_TURNS_H
#define GC_TURNS_H

#include "src/solve/prove.h"
#include "src/solve/standing.h"

typedef struct gc_turns {
    gc_standing *standing; /**< Its witness is a placement. */
    const gridcert_settings *settings;
    gridcert_method method; /**< Not GRIDCERT_METHOD_THEOREM. */
    bool wants_certificate;
    bool is_piece;           /**< If so, no proposer runs and no bound is checked. */
    gridcert_result *result; /**< Gets the attempts. */
} gc_turns;

/** Tightens the standing. GRIDCERT_UNDECIDED, with the reason, if its bounds do not meet, or if one
 *  of the provers of GRIDCERT_METHOD_ALL did not finish. */
gridcert_status gc_take_turns(const gc_turns *turns, gridcert_error *error);

#endif

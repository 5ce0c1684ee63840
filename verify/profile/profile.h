/* The general DP, gc_prove_profile. docs/certificates.md has its method and its proofs. */
#ifndef GC_PROFILE_H
#define GC_PROFILE_H

#include "models/board/board.h"

/** Whether the board is narrow enough for a search without a cap to be worth starting. It depends
 *  on the board alone. The prover settles some wider boards too, if they turn out to be easy. */
bool gc_profile_in_reach(const gridcert_board *board);

#endif

/* The search for boards with run 3 on a plane, where exact strips are far quicker than swaps. */
#ifndef GC_RUN3_EXCHANGE_H
#define GC_RUN3_EXCHANGE_H

#include "verify/engines/repair/effort.h"

/** gc_search_from_crystals, thoroughly. It solves a narrow board exactly. On any other, it lays
 *  each start and refills it strip by strip. */
gridcert_status gc_exchange_strips(const gridcert_board *board, int64_t enough,
                                   const gc_budget *budget, gridcert_placement **placement,
                                   gridcert_error *error);

#endif

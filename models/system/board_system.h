/* A board's constraints as a system, just as a certificate numbers them.
 *
 * Each position is a site, holes and fixed cells included, and nothing is dropped, so a constraint
 * may have no site. It has weights if the rule is general. All zeros may be released. */
#ifndef GC_BOARD_SYSTEM_H
#define GC_BOARD_SYSTEM_H

#include "models/base/budget.h"
#include "models/system/cut.h"
#include "models/system/system.h"

/** The board has fewer than 2^31 literals. It polls, but counts no work. Release `system` whatever
 * the status.
 */
gridcert_status gc_board_system_lay(gc_system *system, const gridcert_board *board,
                                    const gc_budget *budget, gridcert_error *error);

/** The system of `window`, with those constraints of `whole` that lie wholly in it. `whole` is that
 *  of `outer`. Release `system` whatever the status. */
gridcert_status gc_board_system_crop(gc_system *system, gridcert_window window,
                                     const gc_system *whole, gridcert_window outer,
                                     const gc_budget *budget, gridcert_error *error);

/** Whether two of one size have the same worths and constraints. */
bool gc_board_system_equal(const gc_system *a, const gc_system *b);

uint64_t gc_board_system_bytes(const gc_system *system);

/** Leaves all zeros. */
void gc_board_system_release(gc_system *system);

#endif

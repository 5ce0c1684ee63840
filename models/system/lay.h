/* Making a system from a board, or from another system.
 *
 * Every system made here is minimal: no set holds another. Its memory is the workspace's. */
#ifndef GC_SYSTEMS_H
#define GC_SYSTEMS_H

#include "models/base/workspace.h"
#include "models/puzzle/board.h"
#include "models/system/system.h"

#include <gridcert/prove.h>

/** The worth of a filling, or of all the sites if `is_x` is NULL. */
int64_t gc_system_worth(const gc_system *system, const bool *is_x);

/** The least window that holds every site. There must be one. */
gridcert_window gc_system_extent(const gc_system *system);

/** The sets of site s are `sets[starts[s]]` to before `sets[starts[s + 1]]`, rising. */
typedef struct gc_incidence {
    int32_t *starts, *sets;
} gc_incidence;

/** Lists each set under every member, or else under its first alone. */
gridcert_status gc_incidence_make(gc_workspace *space, const gc_system *system, bool first_only,
                                  gc_incidence *incidence);

void gc_incidence_release(gc_workspace *space, gc_incidence *incidence);

/** The sites are the free cells in reading order, and the sets lose their required Xs, which
 *  `required` counts. With a `panel` they are its cells alone, and the copies whose patterns lie
 *  wholly in it. The board or panel has at most GRIDCERT_MAX_CELLS. */
gridcert_status gc_system_lay(gc_workspace *space, const gridcert_board *board,
                              const gridcert_window *panel, gc_system *system, int64_t *required);

/** What becomes of a site: one of these, or its number in a new system. */
enum { GC_FATE_EMPTY = -1, GC_FATE_X = -2 };

/** The system that is left once each site has met its fate. Sites that get one number become one
 *  site, worth their sum, at the place of the first. The numbers are all those below `site_count`.
 *  No set may be all GC_FATE_X. */
gridcert_status gc_system_derive(gc_workspace *space, const gc_system *from, const int32_t *fates,
                                 int32_t site_count, gc_system *system);

void gc_system_release(gc_workspace *space, gc_system *system);

#endif

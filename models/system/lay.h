/* Making a system from a board, or from another system.
 *
 * Every system made here is minimal: no set holds another, one that is broken has no constraint,
 * and one of sets alone has no weights. Its memory is the workspace's. */
#ifndef GC_SYSTEMS_H
#define GC_SYSTEMS_H

#include "models/base/workspace.h"
#include "models/puzzle/board.h"
#include "models/system/system.h"

#include <gridcert/prove.h>

/** The least window that holds every site. There must be one. */
gridcert_window gc_system_extent(const gc_system *system);

/** Site s is in `constraints[starts[s]]` to before `constraints[starts[s + 1]]`, rising. */
typedef struct gc_incidence {
    int32_t *starts, *constraints;
} gc_incidence;

/** Lists each constraint under every member, or else under its first alone. */
gridcert_status gc_incidence_make(gc_workspace *space, const gc_system *system, bool first_only,
                                  gc_incidence *incidence);

void gc_incidence_release(gc_workspace *space, gc_incidence *incidence);

/** The sites are the free cells in reading order, and `required` counts the required Xs. With a
 * `panel` they are its cells alone, under what holds there on any board. The board or panel has at
 * most GRIDCERT_MAX_CELLS. */
gridcert_status gc_system_lay(gc_workspace *space, const gridcert_board *board,
                              const gridcert_window *panel, gc_system *system, int64_t *required);

/** What becomes of a site: one of these, or its number in a new system. */
enum { GC_FATE_EMPTY = -1, GC_FATE_X = -2 };

/** The system that is left once each site has met its fate. Sites that get one number become one
 *  site, worth their sum, at the place of the first. The numbers are all those below `site_count`.
 */
gridcert_status gc_system_derive(gc_workspace *space, const gc_system *from, const int32_t *fates,
                                 int32_t site_count, gc_system *system);

/** Gives a system that has no blocks yet room for so much. It has weights if `like` has. */
gridcert_status gc_system_reserve(gc_workspace *space, const gc_system *like, int32_t sites,
                                  int32_t constraints, int32_t members, gc_system *system);

void gc_system_release(gc_workspace *space, gc_system *system);

#endif

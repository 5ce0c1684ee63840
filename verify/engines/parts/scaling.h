/* Points in a plane for the sites of a system, as far apart as its constraints put them. */
#ifndef GC_SCALING_H
#define GC_SCALING_H

#include "models/system/lay.h"

typedef struct gc_vector {
    double x, y;
} gc_vector;

/** A constraint on many of the sites says little about where any of them lies. */
static inline bool gc_is_local(const gc_system *system, int32_t constraint) {
    const int32_t size = gc_member_count(system, constraint);
    return size <= 64 && 3 * size <= system->site_count;
}

/** Multidimensional scaling, from the numbers of local constraints that lead to each site from a
 *  few pivots (pivot MDS). The points lie round the origin, and spread most along x. */
gridcert_status gc_scale(gc_workspace *space, const gc_system *system,
                         const gc_incidence *incidence, gc_vector *points);

/** Distances in whole constraints leave ripples as long as one. This moves each point to the mean
 * of the middles of its local constraints, which evens them out, but draws the border in. */
gridcert_status gc_smooth(gc_workspace *space, const gc_system *system,
                          const gc_incidence *incidence, gc_vector *points);

/** Distances along a long grid hide those across it. This keeps each x that is `given`, and finds
 * the y that changes least within constraints, of those that do not follow from x. */
gridcert_status gc_find_width(gc_workspace *space, const gc_system *system,
                              const gc_incidence *incidence, const gc_vector *given,
                              gc_vector *points);

#endif

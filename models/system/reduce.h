/* What can be decided about a system without search. */
#ifndef GC_REDUCE_H
#define GC_REDUCE_H

#include "models/system/lay.h"

/** A system that is what remains of a given one. Its memory is the workspace's. */
typedef struct gc_reduction {
    gc_system system;
    bool owns_system; /**< False while nothing is decided, and it is the given one. */
    int32_t *origins; /**< By site: its number in the given system. */
    bool *is_x;       /**< By given site: a filling that agrees with all that is decided. */
    int64_t gained;   /**< The worth of the sites that were given an X. */
    /** For each round of fills: their number, then each site and the site that dominates it. */
    int32_t *fills;
    size_t fill_size;
    bool names_cells; /**< The caller may set it, for gc_site_name in `fills`. */
} gc_reduction;

/** What a certificate calls a site: under a general rule its cell, and otherwise its number. */
static inline int32_t gc_site_name(const gc_system *system, int32_t site, bool names_cells) {
    return names_cells ? system->sites[site].cell : site;
}

/** Borrows `given`, and changes the filling `is_x` as sites are decided. Under monotone constraints
 * it stays legal if it can. */
gridcert_status gc_reduction_start(gc_workspace *space, const gc_system *given, bool *is_x,
                                   gc_reduction *reduction);

/** Decides one site of a reduction that has just started.  */
gridcert_status gc_reduction_decide(gc_workspace *space, gc_reduction *reduction, int32_t site,
                                    bool holds_x);

/** Gives Xs to dominated sites. That keeps the maximum, and the filling gets no worse; but it loses
 *  optimal fillings, so it is not for counting. */
gridcert_status gc_reduction_fill(gc_workspace *space, gc_reduction *reduction);

/** Numbers the components from 0, in the order of their first sites, in `labels`. A site that is in
 * no constraint gets -1, unless it is worth nothing. All sites that are a constraint by themselves
 * count as one component. */
gridcert_status gc_label_components(gc_workspace *space, const gc_system *system, int32_t *labels,
                                    int32_t *count);

#endif

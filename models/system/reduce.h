/* What can be decided about a system without search. */
#ifndef GC_REDUCE_H
#define GC_REDUCE_H

#include "models/system/lay.h"

/** A system that is what remains of a given one. Its memory is the workspace's. */
typedef struct gc_reduction {
    gc_system system;
    bool owns_system; /**< False while nothing is decided, and it is the given one. */
    int32_t *origins; /**< By site: its number in the given system. */
    bool *is_x;       /**< By given site: a legal filling that agrees with all that is decided. */
    int64_t gained;   /**< The worth of the sites that were given an X. */
    /** For each round of fills: their number, then each site and the site that dominates it. */
    int32_t *fills;
    size_t fill_size;
} gc_reduction;

/** Borrows `given`, and changes the legal filling `is_x` as sites are decided. */
gridcert_status gc_reduction_start(gc_workspace *space, const gc_system *given, bool *is_x,
                                   gc_reduction *reduction);

/** Decides one site of a reduction that has just started. No set may be that site alone. */
gridcert_status gc_reduction_decide(gc_workspace *space, gc_reduction *reduction, int32_t site,
                                    bool holds_x);

/** Gives Xs to dominated sites. That keeps the maximum, and the filling gets no worse; but it loses
 *  optimal fillings, so it is not for counting. Every site must be worth 1. */
gridcert_status gc_reduction_fill(gc_workspace *space, gc_reduction *reduction);

/** Numbers the components from 0, in the order of their first sites, in `labels`. A site that is in
 *  no set gets -1. All sites that are a set by themselves count as one component. */
gridcert_status gc_label_components(gc_workspace *space, const gc_system *system, int32_t *labels,
                                    int32_t *count);

#endif

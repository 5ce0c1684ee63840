/* A sweep without bands, pruned by the maximum of the sites that are still to come. Those maxima
 * are found from the last site to the first, each by a search that the later ones prune. On a long
 * and narrow board this has no slack, where that of bands grows with the length. The system must be
 * monotone. */
#ifndef GC_SUFFIXES_H
#define GC_SUFFIXES_H

#include "verify/engines/sweep/order.h"
#include "verify/engines/sweep/remainders.h"

/** Start it with the first two members set. Clear the arena at the end. */
typedef struct gc_suffixes {
    gc_arena arena;
    const gc_sequence *sequence;
    int32_t *maxima; /**< By site: the most worth on the sites from there on. */
    int32_t known;   /**< How many of the last sites have theirs. */
    bool *is_x;      /**< By site: an optimal filling, once all are known. */
    uint64_t work;

    size_t words;
    gc_move *moves;
    struct gc_memo *memos;
    struct gc_frame *frames;
    uint64_t *states;
} gc_suffixes;

/** Goes on until every maximum is known. Halts with GC_CAUSE_EFFORT once it has taken more than
 *  `allowance` for each site that it has come to; or, leaving `maxima` NULL, if the front is too
 * wide. */
bool gc_suffixes_find(gc_suffixes *self, uint64_t allowance);

/** The allowance that a long and narrow system deserves; 0 for any other. */
uint64_t gc_strip_allowance(const gc_system *system, const gc_lanes *lanes);

#endif

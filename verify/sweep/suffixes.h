/* A sweep without bands, pruned by the maximum of the sites that are still to come. Those maxima
 * are found from the last site to the first, each by a search that the later ones prune. On a long
 * and narrow board this has no slack, where that of bands grows with the length. */
#ifndef GC_SUFFIXES_H
#define GC_SUFFIXES_H

#include "verify/sweep/remainders.h"

/** Start it with the first two members set. Clear the arena at the end. */
typedef struct gc_suffixes {
    gc_arena arena;
    const gc_sequence *sequence;
    int32_t *maxima; /**< By site: the most worth on the sites from there on. */
    int32_t known;   /**< How many of the last sites have theirs. */
    bool *is_x;      /**< By site: a filling with the maximum of those. */
    uint64_t work;

    size_t words;
    gc_move *moves;
    struct gc_memo *memos;
    struct gc_frame *frames;
    uint64_t *states;
} gc_suffixes;

/** Goes on until every maximum is known. Halts with GC_HALT_CAP once it has taken more than
 *  `allowance` for each site that it has come to; or, leaving `maxima` NULL, if the front is too
 * wide. */
bool gc_suffixes_find(gc_suffixes *self, uint64_t allowance);

#endif

/* The state of a sweep, as bits. A set that has begun, and holds only Xs so far, has a remainder:
 * its unswept sites. A state is the remainders that a filling leaves, less any that contains
 * another. Each remainder has a bit while some filling can leave it. */
#ifndef GC_REMAINDERS_H
#define GC_REMAINDERS_H

#include "verify/sweep/sequence.h"

enum { GC_WORD_BITS = 64 };

/** What one site does to a state. A mask has `words`, which never falls from site to site. */
typedef struct gc_move {
    size_t words;
    bool is_barred;    /**< The site is a set by itself. */
    uint64_t *through; /**< The remainders that hold the site: it ends them, whatever it holds. */
    uint64_t *filled;  /**< Those of them that an X would fill. */
    uint64_t *begun;   /**< The remainders of the sets that an X here begins. */
    uint64_t *covered; /**< The remainders that contain one of those. */
    uint64_t *inner;   /**< The other remainders that lie inside one. */
    uint64_t *outer;   /**< By bit of `inner`: a mask of those that it lies inside. */
    int32_t *rests;    /**< By bit of `through`: the bit of what an X leaves of it. */
} gc_move;

/** The remainders between two sites. Start it with the first two members set. */
typedef struct gc_remainders {
    gc_arena *arena;
    const gc_sequence *sequence;
    int32_t site, bits;
    struct gc_remainder *live, *ending;
    gc_move move;
} gc_remainders;

/** Passes the next site, and leaves its move in `self->move`. */
bool gc_remainders_advance(gc_remainders *self);

#endif

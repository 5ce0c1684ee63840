/* The state of a sweep, as bits. A set that has begun, and holds only Xs so far, has a remainder:
 * its unswept sites. A state is the remainders that a filling leaves, less any that contains
 * another. Each remainder has a bit while some filling can leave it. */
#ifndef GC_REMAINDERS_H
#define GC_REMAINDERS_H

#include "verify/engines/sweep/sequence.h"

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

/** For functions over words, which are unrolled where their caller fixes the number of words. */
#define GC_UNROLLED static inline __attribute__((always_inline))

/** The state after an X. False if it fills a set. */
GC_UNROLLED bool gc_place_x(const gc_move *move, size_t words, const uint64_t *restrict before,
                            uint64_t *restrict after) {
    uint64_t fills = move->is_barred;
    for (size_t k = 0; k < words; k++) fills |= before[k] & move->filled[k];
    if (fills) return false;
    for (size_t k = 0; k < words; k++) after[k] = (before[k] & ~move->through[k]) | move->begun[k];
    for (size_t k = 0; k < words; k++)
        for (uint64_t bits = before[k] & move->through[k]; bits; bits &= bits - 1) {
            uint32_t rest = (uint32_t)move->rests[k * GC_WORD_BITS + (size_t)__builtin_ctzll(bits)];
            after[words == 1 ? 0 : rest / GC_WORD_BITS] |= UINT64_C(1) << rest % GC_WORD_BITS;
        }
    for (size_t k = 0; k < words; k++) after[k] &= ~move->covered[k];
    for (size_t k = 0; k < words; k++)
        for (uint64_t bits = after[k] & move->inner[k]; bits; bits &= bits - 1) {
            const size_t inner = k * GC_WORD_BITS + (size_t)__builtin_ctzll(bits);
            for (size_t n = 0; n < words; n++) after[n] &= ~move->outer[inner * words + n];
        }
    return true;
}

/** The remainders between two sites. Start it with the first two members set, and
 *  `move.words` if masks must have so many from the start. */
typedef struct gc_remainders {
    gc_arena *arena;
    const gc_sequence *sequence;
    int32_t site, bits;
    struct gc_remainder *live, *ending;
    gc_move move;
} gc_remainders;

/** Passes the next site, and leaves its move in `self->move`. */
bool gc_remainders_advance(gc_remainders *self);

/** A copy of the present move that outlasts the next. */
bool gc_remainders_keep_move(const gc_remainders *self, gc_move *copy);

#endif

/* The state of a sweep, as bits. A constraint that has begun, and can still be broken, has a
 * remainder: the constraint that is left on its unswept sites. A state is the remainders that a
 * filling leaves, less any that another implies. Each remainder has a bit while some filling can
 * leave it. */
#ifndef GC_REMAINDERS_H
#define GC_REMAINDERS_H

#include "verify/engines/sweep/sequence.h"

enum { GC_WORD_BITS = 64 };

/** What an X on a site, or none, does to a state. */
typedef struct gc_effect {
    bool is_barred;    /**< It breaks a constraint by itself. */
    bool only_ends;    /**< It meets every constraint on the site, as a blank does a set. */
    uint64_t *broken;  /**< The remainders that it would break. */
    uint64_t *carried; /**< Those of which it leaves a remainder. */
    int32_t *rests;    /**< By bit of `carried`: the bit of that. */
    uint64_t *begun;   /**< What it leaves of the constraints that start here. */
    uint64_t *covered; /**< The remainders that one of those implies. */
    uint64_t *strong;  /**< The other remainders that may stand beside one that they imply. */
} gc_effect;

/** What one site does to a state. A mask has `words`, which never falls from site to site. */
typedef struct gc_move {
    size_t words;
    uint64_t *through; /**< The remainders that hold the site: it ends them, whatever it holds. */
    gc_effect of[2];   /**< No X, and an X. */
    uint64_t *implied; /**< By bit of `strong`: a mask of those that it implies. */
} gc_move;

/** For functions over words, which are unrolled where their caller fixes the number of words. */
#define GC_UNROLLED static inline __attribute__((always_inline))

/** The state after the site. False if that breaks a constraint. */
GC_UNROLLED bool gc_pass_site(const gc_move *move, bool is_x, size_t words,
                              const uint64_t *restrict before, uint64_t *restrict after) {
    const gc_effect *own = &move->of[is_x];
    if (!is_x && own->only_ends) {
        for (size_t k = 0; k < words; k++) after[k] = before[k] & ~move->through[k];
        return true;
    }
    uint64_t breaks = own->is_barred;
    for (size_t k = 0; k < words; k++) breaks |= before[k] & own->broken[k];
    if (breaks) return false;

    for (size_t k = 0; k < words; k++) after[k] = (before[k] & ~move->through[k]) | own->begun[k];
    for (size_t k = 0; k < words; k++)
        for (uint64_t bits = before[k] & own->carried[k]; bits; bits &= bits - 1) {
            uint32_t rest = (uint32_t)own->rests[k * GC_WORD_BITS + (size_t)__builtin_ctzll(bits)];
            after[words == 1 ? 0 : rest / GC_WORD_BITS] |= UINT64_C(1) << rest % GC_WORD_BITS;
        }
    for (size_t k = 0; k < words; k++) after[k] &= ~own->covered[k];
    for (size_t k = 0; k < words; k++)
        for (uint64_t bits = after[k] & own->strong[k]; bits; bits &= bits - 1) {
            const size_t strong = k * GC_WORD_BITS + (size_t)__builtin_ctzll(bits);
            for (size_t n = 0; n < words; n++) after[n] &= ~move->implied[strong * words + n];
        }
    return true;
}

/** The remainders between two sites. Start it with the first two members set, and
 *  `move.words` if masks must have so many from the start. */
typedef struct gc_remainders {
    gc_arena *arena;
    const gc_sequence *sequence;
    int32_t site, bits;
    struct gc_remainder *live, *passing;
    gc_literal *scratch;
    gc_move move;
} gc_remainders;

/** Passes the next site, and leaves its move in `self->move`. */
bool gc_remainders_advance(gc_remainders *self);

/** A copy of the present move that outlasts the next. */
bool gc_remainders_keep_move(const gc_remainders *self, gc_move *copy);

#endif

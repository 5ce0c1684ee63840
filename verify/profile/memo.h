/* What is known about the states at one cell of a sweep. */
#ifndef GC_PROFILE_MEMO_H
#define GC_PROFILE_MEMO_H

#include "models/support/random.h"
#include "verify/profile/plan.h"

/** A hash table of states; all zeros is an empty one. An entry's spare bits hold what is known, and
 *  are 0 in a free entry. A state's `loss` is how far its best continuation falls short of the best
 *  from no state at all. The low byte is a least loss, and the high one 255 less a greatest. */
typedef struct gc_memo {
    uint64_t *entries;
    size_t count, capacity;
} gc_memo;

enum { GC_MEMO_KNOWN = (1 << GC_PLAN_SPARE_BITS) - 1, GC_MEMO_UNBOUNDED = 255 };

static inline bool gc_memo_is_full(const gc_memo *memo) {
    return 4 * memo->count >= 3 * memo->capacity;
}

/** The capacity after the next gc_memo_grow. */
static inline size_t gc_memo_next_capacity(const gc_memo *memo) {
    return memo->capacity ? 2 * memo->capacity : 4;
}

/** False if there is no memory. Moves the entries. */
bool gc_memo_grow(gc_memo *memo, size_t words);

void gc_memo_free(gc_memo *memo);

/** Where the search for a state starts. */
static inline size_t gc_memo_home(const gc_memo *memo, size_t words, const uint64_t *state) {
    uint64_t hash = state[0] >> GC_PLAN_SPARE_BITS;
    for (size_t k = 1; k < words; k++) hash = hash * UINT64_C(0x9e3779b97f4a7c15) + state[k];
    return gc_mix(hash) & (memo->capacity - 1);
}

/** The state's entry, or the free one where it belongs. The table must not be full. */
static inline uint64_t *gc_memo_find(const gc_memo *memo, size_t words, const uint64_t *state) {
    for (size_t at = gc_memo_home(memo, words, state);; at = (at + 1) & (memo->capacity - 1)) {
        uint64_t *entry = memo->entries + at * words;
        uint64_t difference = (entry[0] ^ state[0]) >> GC_PLAN_SPARE_BITS;
        for (size_t k = 1; k < words; k++) difference |= entry[k] ^ state[k];
        if (!difference || !(entry[0] & GC_MEMO_KNOWN)) return entry;
    }
}

static inline bool gc_memo_loses_more(const uint64_t *entry, int32_t loss) {
    return (int32_t)(entry[0] & 255) > loss;
}

static inline bool gc_memo_loses_at_most(const uint64_t *entry, int32_t loss) {
    int32_t greatest = 255 - (int32_t)(entry[0] >> 8 & 255);
    return greatest != GC_MEMO_UNBOUNDED && greatest <= loss;
}

/** Records in the state's `entry`, which did not tell, whether it loses at most `loss`. */
static inline void gc_memo_learn(gc_memo *memo, size_t words, uint64_t *entry,
                                 const uint64_t *state, int32_t loss, bool at_most) {
    if (at_most && loss >= GC_MEMO_UNBOUNDED) return;
    uint64_t known = entry[0] & GC_MEMO_KNOWN;
    memo->count += !known;
    if (at_most)
        known = (known & 255) | (uint64_t)(255 - loss) << 8;
    else
        known = (known & 255 << 8) | (uint64_t)(loss < 255 ? loss + 1 : 255);
    for (size_t k = 1; k < words; k++) entry[k] = state[k];
    entry[0] = state[0] | known;
}

#endif

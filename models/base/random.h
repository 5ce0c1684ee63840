/* Seeded random numbers that are the same on every machine (SplitMix64). */
#ifndef GC_RANDOM_H
#define GC_RANDOM_H

#include <assert.h>
#include <stdint.h>

/** Any value is a good seed. */
typedef struct gc_random {
    uint64_t state;
} gc_random;

/** Scrambles a word; also a good hash of it. */
static inline uint64_t gc_mix(uint64_t word) {
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

static inline uint64_t gc_random_next(gc_random *random) {
    return gc_mix(random->state += UINT64_C(0x9e3779b97f4a7c15));
}

/** A number from 0 to `bound` - 1. */
static inline uint64_t gc_random_below(gc_random *random, uint64_t bound) {
    assert(bound > 0);
    return gc_random_next(random) % bound;
}

#endif

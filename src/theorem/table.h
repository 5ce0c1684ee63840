/* An index of the theorem's certificate, which tools/index.c writes at build time. */
#ifndef GC_THEOREM_TABLE_H
#define GC_THEOREM_TABLE_H

#include <stddef.h>
#include <stdint.h>

enum { GC_TABLE_SIDES = 128 };

/** From length `from` on, a board is a stretch of one that is shorter by whole periods. */
typedef struct gc_period {
    int from, period;
    int gain; /**< The Xs that a period adds to a strip. */
} gc_period;

typedef struct gc_case {
    uint32_t text; /**< Where its rows begin in the certificate, each followed by a line end. */
    int16_t value;
    uint8_t column, row; /**< Its seams, where it has them. */
} gc_case;

extern const char gc_theorem_text[];
extern const size_t gc_theorem_text_size;
extern const char gc_theorem_hash[];

/** Shorter sides below this are strips. The entry of gc_theorem_periods at it is the ring's. */
extern const int gc_theorem_wide;
extern const gc_period gc_theorem_periods[GC_TABLE_SIDES];

/** By shorter side, then longer side. */
extern const gc_case gc_theorem_cases[GC_TABLE_SIDES][GC_TABLE_SIDES];

#endif

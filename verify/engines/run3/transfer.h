/* The kernel of the dense dynamic programs: one rank more, for every pair of ranks at once. */
#ifndef GC_TRANSFER_H
#define GC_TRANSFER_H

#include "verify/engines/run3/ranks.h"

/** Stands for "no way on". Scores are upper bounds, so it needs no special arithmetic. */
enum { GC_FLOOR = -8000 };

/** Consecutive entries of a gc_ranks. */
typedef struct gc_span {
    const uint16_t *masks;
    size_t count;
} gc_span;

typedef struct gc_transfer {
    gc_span older, middle, newer;
    int free_bits;       /**< The newer ranks agree on every bit from this one up. */
    const int16_t *gain; /**< By newer rank. */
    const int16_t *in;   /**< By middle rank, then newer rank. */
    int16_t *out;        /**< By older rank, then middle rank. */
} gc_transfer;

/** out(a, b) = the most of gain(c) + in(b, c) over the ranks c that make no run with a and b, and
 *  at least GC_FLOOR. Each sum must fit in 16 bits. Costs about middle * (older + newer + free_bits
 * * 2^free_bits / 32). */
void gc_transfer_run(const gc_transfer *step, unsigned threads);

/** The step in which all three ranks range over `ranks`. */
gc_transfer gc_transfer_over(const gc_ranks *ranks, const int16_t *gain, const int16_t *in,
                             int16_t *out);

#endif

/* The kernel of the dense dynamic programs: one line more, for every pair of lines at once. */
#ifndef GC_TRANSFER_H
#define GC_TRANSFER_H

#include "verify/engines/run3/lines.h"

/** Stands for "no way on". Scores are upper bounds, so it needs no special arithmetic. */
enum { GC_FLOOR = -8000 };

/** Consecutive entries of a gc_lines. */
typedef struct gc_span {
    const uint16_t *masks;
    size_t count;
} gc_span;

typedef struct gc_transfer {
    gc_span older, middle, newer;
    int free_bits;       /**< The newer lines agree on every bit from this one up. */
    const int16_t *gain; /**< By newer line. */
    const int16_t *in;   /**< By middle line, then newer line. */
    int16_t *out;        /**< By older line, then middle line. */
} gc_transfer;

/** out(a, b) = the most of gain(c) + in(b, c) over the lines c that make no run with a and b, and
 *  at least GC_FLOOR. Each sum must fit in 16 bits. Costs about middle * (older + newer + free_bits
 * * 2^free_bits / 32). */
void gc_transfer_run(const gc_transfer *step, unsigned threads);

/** The step in which all three lines range over `lines`. */
gc_transfer gc_transfer_over(const gc_lines *lines, const int16_t *gain, const int16_t *in,
                             int16_t *out);

#endif

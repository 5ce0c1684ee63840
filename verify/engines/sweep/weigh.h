/* The exact side of the weights: all that a proof rests on. */
#ifndef GC_WEIGH_H
#define GC_WEIGH_H

#include "verify/engines/sweep/cover.h"

/** Rounds the shares to weights. */
void gc_cover_round(gc_cover *cover);

/** Does that, and finds the `most` and the `leanings` under them. A leaning past
 *  16 bits is cut short, which only understates what the worse arc loses. */
bool gc_cover_weigh(gc_cover *cover);

/** What an arc loses against the best path from its node. */
static inline int32_t gc_loss(int32_t leaning, int x) {
    const int32_t against = x ? -leaning : leaning;
    return against > 0 ? against : 0;
}

/** The threads that are worth starting for this much work. */
unsigned gc_threads_for(const gc_meter *meter, uint64_t nanoseconds);

#endif

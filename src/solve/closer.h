/* Which of two pairs of bounds on one optimum says more. */
#ifndef GC_SOLVE_CLOSER_H
#define GC_SOLVE_CLOSER_H

#include <gridcert/board.h>

/** In the goal's terms, so either may be GRIDCERT_NO_VALUE. */
typedef struct gc_value_range {
    int64_t lower, upper;
} gc_value_range;

static inline bool gc_lacks_board(gc_value_range self) {
    return (self.lower == GRIDCERT_NO_VALUE) != (self.upper == GRIDCERT_NO_VALUE);
}

/** Two bounds say more than one. Values may be negative, so that a gap needs all 64 bits. */
static inline bool gc_is_closer(gc_value_range a, gc_value_range b) {
    if (gc_lacks_board(a) != gc_lacks_board(b)) return gc_lacks_board(b);
    if (gc_lacks_board(a)) return a.lower > b.lower || a.upper < b.upper;
    return (uint64_t)a.upper - (uint64_t)a.lower < (uint64_t)b.upper - (uint64_t)b.lower;
}

#endif

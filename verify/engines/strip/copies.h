/* The copies of a rule's patterns and statements on an endless strip, and what is left of them as
 * its cells are read. An endless strip is no board, so models/system does not lay them. */
#ifndef GC_STRIP_COPIES_H
#define GC_STRIP_COPIES_H

#include "models/base/array.h"
#include "verify/engines/strip/automaton.h"

/** It is broken if all its demands are met, and its sight holds what `breaking` names. */
typedef struct gc_strip_remainder {
    int count;
    int in_sight; /**< How many of the demands only count what is there. */
    /** Bit x of entry n stands for n cells with x Xs in that sight. A pattern has just bit 0. */
    uint16_t breaking[GC_MOST_STEPS + 1];
    struct gc_demand {
        int16_t ahead;    /**< Positions from the one that is read next. The nearest come first. */
        int16_t contents; /**< Those that meet it; or 0 if it is in sight. */
    } demands[GRIDCERT_MAX_PATTERN_MARKS];
} gc_strip_remainder;

/** What an illegal placement leaves. */
#define GC_BROKEN_REMAINDER ((gc_strip_remainder){.breaking = {1}})

typedef GC_ARRAY(gc_strip_remainder) gc_strip_remainders;

/** Appends each copy, as seen from the start of the rank in which it begins. */
gridcert_status gc_lay_strip(gc_strip_boards boards, const gc_budget *budget,
                             gc_strip_remainders *copies, gridcert_error *error);

/** Moves past `count` positions, which all have GC_HAS_EMPTY, GC_HAS_X or GC_NO_CELL. False if
 * nothing can then break it. It has no demand left once it is broken. */
bool gc_read_on(gc_strip_remainder *rest, int count, int content);

bool gc_remainders_equal(const gc_strip_remainder *a, const gc_strip_remainder *b);

/** True only if whatever breaks `rest` breaks `other` too. */
bool gc_asks_as_much(const gc_strip_remainder *rest, const gc_strip_remainder *other);

#endif

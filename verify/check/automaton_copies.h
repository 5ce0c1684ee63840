/* The copies of a rule's patterns and statements on a strip, and what is left of them as its cells
 * are read: across the strip, rank after rank. */
#ifndef CHECK_AUTOMATON_COPIES_H
#define CHECK_AUTOMATON_COPIES_H

#include "automaton.h"
#include "statement.h"

/** One way in which the unread positions can make a placement illegal: each has what its mark
 * matches, and the cells and Xs under the counted marks are as `breaking` says. Beyond the ends of
 * the strip there is no cell. */
typedef struct check_remainder {
    const char *marks; /**< One a position. If there is none, the placement is illegal already. */
    int counted;       /**< The marks that are in a subject's sight. A pattern has none. */
    /** Entry n has bit x for n cells with x Xs, where x <= n <= `counted`. Some bit is set. */
    uint16_t breaking[CHECK_MAX_STEPS + 1];
} check_remainder;

/** The remainder of an illegal placement. */
#define CHECK_BROKEN ((check_remainder){"", 0, {1}})

/** A copy begins at one place of every rank, also of those before the strip; or of the bend. */
typedef struct check_copy {
    int64_t place;
    check_remainder whole;
} check_copy;

typedef struct check_copies {
    check_copy *items;
    int64_t count;
} check_copies;

/** The rule must have no slider. No copy is broken by positions that all lack a cell. */
check_copies check_lay_lanes(checker *self, const check_rule *rule, const check_lanes *lanes);

/** A remainder from the end of a rank, with its marks in the order of the bend that follows. */
check_remainder check_turned(checker *self, const check_lanes *lanes, check_remainder remainder);

/** Moves past a position that has CHECK_EMPTY, CHECK_X or CHECK_NO_CELL. False if nothing can then
 * break it. It must not be broken already. */
bool check_read_on(check_remainder *remainder, int content);

/** Whether it is broken if no cell follows. */
bool check_breaks_at_end(check_remainder remainder);

/** True only if all that breaks `remainder` breaks `other` too; and always if they are equal, or
 * `other` is broken. */
bool check_asks_as_much(const check_remainder *remainder, const check_remainder *other);

#endif

/* An automaton that reads the legal placements of a strip: cell by cell across its lanes, and rank
 * after rank. */
#ifndef CHECK_AUTOMATON_H
#define CHECK_AUTOMATON_H

#include "core.h"

enum {
    CHECK_MAX_STRIP_WIDTH = 64,
    CHECK_DEAD = 0 /* at every place, the state after an illegal placement */
};

/** The corner between two strips that run along the border of a board, with lane 0 outermost.
 * It is the beginning of the second strip, read in an order of its own. The border before that one
 * runs through its cells with `rank == slant * lane`. The first strip ends as many cells short of
 * its next border as it has lanes. */
typedef struct check_bend {
    int64_t slant; /**< 0 for a right angle on squares, and 1 for 60 degrees on hexagons. */
    int64_t ranks, cell_count;
    const int64_t *turns; /**< By lane, then by rank: when a cell is read, from 0. */
} check_bend;

/** Adjacent rows of a board, whose ranks are columns; or adjacent columns, if `is_tall`. */
typedef struct check_lanes {
    int64_t width;
    bool is_tall;
    bool wraps; /**< Whether each rank is a ring. */
    /** The board has so many more lanes on each side. What reaches into those is ignored. */
    int64_t before, after;
    bool starts_open; /**< If so, what reaches back before the first rank is ignored too. */
    /** May be NULL. If not, it may follow any rank, and more ranks then follow it. The rule must
     * have every rotation of the lattice, and no more columns than the width. */
    const check_bend *bend;
} check_lanes;

/** The states before one cell. */
typedef struct check_place {
    size_t count;
    uint32_t (*arcs)[2]; /**< By state, then by whether the cell holds an X: the next state. */
} check_place;

/** The places of a rank come first, and then those of any bend. The last of each leads to place 0,
 * and the first of the bend has the states of place 0. */
typedef struct check_automaton {
    int64_t width, place_count;
    check_place *places;
    uint32_t first; /**< The state before the first rank. */
    bool *may_end;  /**< By state at place 0: whether the board may end there. */
} check_automaton;

static inline int64_t check_next_place(const check_automaton *automaton, int64_t place) {
    return place + 1 == automaton->width || place + 1 == automaton->place_count ? 0 : place + 1;
}

/** Reads `order`, and the turn of each cell lane by lane. */
check_bend check_read_bend(checker *self, int64_t width, int64_t slant);

/** It has every state that can be reached. The rule must have no slider. */
check_automaton check_new_automaton(checker *self, const check_rule *rule, check_lanes lanes);

void check_release_automaton(checker *self, const check_automaton *automaton);

#endif

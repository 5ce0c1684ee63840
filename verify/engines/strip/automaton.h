/* The automaton that reads the legal placements of an endless strip, cell by cell across each rank.
 * docs/proof-rules.md describes its states. */
#ifndef GC_THEOREM_AUTOMATON_H
#define GC_THEOREM_AUTOMATON_H

#include "models/base/budget.h"
#include "models/puzzle/rule.h"

enum {
    GC_MAX_STRIP_WIDTH = 64,
    GC_DEAD_STATE = 0 /**< At every place, the state after an illegal placement. */
};

/** The boards of one height, whose ranks are columns; or of one length, if `is_tall`. */
typedef struct gc_strip_boards {
    const gridcert_rule *rule; /**< It has no slider. */
    int width;
    bool is_tall;
    bool wraps; /**< Whether each rank is a ring. */
    /** For a band of a wider board: its lanes on each side. What reaches into those is ignored. */
    int before, after;
    bool starts_open; /**< If so, what reaches back before the first rank is ignored too. */
} gc_strip_boards;

/** The states before the cell at one place in a rank. */
typedef struct gc_automaton_place {
    uint32_t state_count;
    uint32_t (*arcs)[2]; /**< By state, then by whether the cell holds an X: the next state. */
} gc_automaton_place;

typedef struct gc_automaton {
    int width;
    gc_automaton_place places[GC_MAX_STRIP_WIDTH];
    uint32_t start;       /**< At place 0. */
    bool *may_end;        /**< By state at place 0: whether the strip can end there. */
    uint64_t state_count; /**< At all places. */
    uint64_t size;        /**< Each state counts once for each word that it took to list. */
} gc_automaton;

/** GRIDCERT_UNDECIDED if its size would pass `most_size`. Free it whatever the status. */
gridcert_status gc_automaton_build(gc_automaton *automaton, gc_strip_boards boards,
                                   uint64_t most_size, const gc_budget *budget,
                                   gridcert_error *error);

void gc_automaton_free(gc_automaton *automaton);

#endif

/* A window with weights, whose heaviest legal filling bounds the density of any large board. */
#ifndef GC_STRIP_WINDOW_H
#define GC_STRIP_WINDOW_H

#include "models/base/budget.h"
#include "models/puzzle/rule.h"

enum { GC_MAX_WINDOW_SIDE = 9 };

typedef struct gc_weighted_window {
    int side; /**< 0 for no window. */
    int64_t weights[GC_MAX_WINDOW_SIDE][GC_MAX_WINDOW_SIDE];
    int64_t total, most; /**< The weight of all its cells, and the most that Xs can have. */
} gc_weighted_window;

typedef struct gc_window_search {
    const gridcert_rule *rule;
    /** The weights have the rotations of a triangle on hexagons, or else those of a square. */
    bool is_hex;
    bool is_mirrored;  /**< Whether they have the reflections too. */
    int64_t xs, cells; /**< A density at which the search ends. */
} gc_window_search;

/** Tries ever larger windows, while their automata are small, and gives the sparsest. */
gridcert_status gc_find_window(gc_window_search search, const gc_budget *budget,
                               gc_weighted_window *window, gridcert_error *error);

#endif

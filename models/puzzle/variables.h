/* The 0/1 variables of a board. Without a depth they are its cells, and a 1 is an X.
 *
 * With one, each cell has a variable for each tile, which says that a copy has its first mark
 * there; and then one for each content that the rule names, which says that the cell holds it. They
 * are numbered from 0, cell after cell. The certificate format fixes this. */
#ifndef GC_VARIABLES_H
#define GC_VARIABLES_H

#include "models/puzzle/sets.h"

/** The variables of each cell. */
static inline int64_t gc_per_cell(const gridcert_rule *rule) {
    return rule->depth ? rule->depth : 1;
}

/** Those of holes, and of copies that are none, are counted too. */
static inline int64_t gc_variable_count(const gridcert_board *board) {
    return gc_area(board) * gc_per_cell(board->rule);
}

/** The one which says that a cell holds a content that the rule names. */
static inline int32_t gc_variable_of(const gridcert_rule *rule, int64_t cell, int content) {
    return (int32_t)(cell * rule->depth + (int64_t)rule->tile_count +
                     __builtin_popcount((unsigned)(rule->named & (content - 1))));
}

/** The tile of which a variable is a copy, or NULL. */
static inline const gc_pattern *gc_tile_of(const gridcert_rule *rule, int64_t variable) {
    const size_t slot = (size_t)(variable % gc_per_cell(rule));
    return slot < rule->tile_count ? &rule->tiles[slot] : NULL;
}

/** The letter that a 1 puts on the board, or GC_FREE if it says that a cell is empty. */
char gc_letter_of(const gridcert_rule *rule, int64_t variable);

/** The cells that a variable is about. False if it is of a hole, or of a copy that does not lie
 * wholly on cells, or lands on one twice. */
bool gc_variable_cells(const gridcert_board *board, int64_t variable, gc_set *cells);

/** The first variable for a tile of this letter on just these cells; or -1. */
int64_t gc_find_copy(const gridcert_board *board, char letter, const gc_set *cells);

/** Whether it has cells, and is no copy that an earlier one stands for. */
bool gc_variable_exists(const gridcert_board *board, int64_t variable);

/** The most cells, under this rule and wrap, for which that is quick to tell of all variables. */
int64_t gc_most_cells(const gridcert_board *board);

/** What a 1 adds to the value, if the variable exists. */
int64_t gc_gain(const gridcert_board *board, int64_t variable);

/** The greatest, which is not negative; 0 if both are. */
static inline int64_t gc_common_divisor(int64_t a, int64_t b) {
    return b ? gc_common_divisor(b, a % b) : a < 0 ? -a : a;
}

/** The value if all are 0. */
int64_t gc_constant(const gridcert_board *board);

/** About its middle, on the board. */
gridcert_position gc_variable_place(const gridcert_board *board, int64_t variable);

/** The placement for `values`, which have GC_X for each 1. NULL if there is no memory. */
gridcert_placement *gc_placement_of(const gridcert_board *board, const char *values);

/** Sets `values` to GC_X for each variable that is 1 in a placement that fits the board, and leaves
 * the others. `values` may be NULL.
 *
 * GRIDCERT_WRONG, with no message, if some cells are drawn as a tile but are no copy of one;
 * `drawn` then has the first of them. */
gridcert_status gc_find_ones(const gridcert_board *board, const gridcert_placement *placement,
                             char *values, gc_set *drawn, gridcert_error *error);

#endif

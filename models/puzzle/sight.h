/* What a place sees, and whether a placement is legal. */
#ifndef GC_SIGHT_H
#define GC_SIGHT_H

#include "models/base/array.h"
#include "models/puzzle/sets.h"

/** The cells in sight from one place. Start it with the board, and zeros; free `cells.items`. */
typedef struct gc_sight {
    const gridcert_board *board;
    const gc_statement *statement;
    gc_steps steps;
    /** How many rows and columns beyond the board have places that the statement is about. */
    gridcert_position margin;
    GC_ARRAY(int64_t) cells; /**< Flat indices, each once. */
} gc_sight;

/** Turns to a statement of the board's rule. */
void gc_sight_aim(gc_sight *sight, const gc_statement *statement);

/** Looks from a place along the steps from `first` to before `end`. False if there is no memory. */
bool gc_look(gc_sight *sight, gridcert_position from, int first, int end);

/** Whether the wraps are so long that a leaper's steps all land apart, and off its own cell. */
bool gc_lands_apart(const gridcert_board *board, const gc_statement *statement);

/** What a placement breaks first: a pattern if there is one, or else a statement. */
typedef struct gc_breach {
    gridcert_position at; /**< Of the anchor or the subject, which may lie outside the board. */
    gc_sets copy;         /**< Unless it is a statement. */
    const gc_statement *statement;
    int64_t count, in_sight; /**< The objects that the subject sees, and all the cells. */
} gc_breach;

/** GRIDCERT_WRONG, with no message, unless `cells`, which are the board's, row by row, are legal.
 * `budget` may be NULL, for no limit, and so may `breach`. */
gridcert_status gc_check_legal(const gridcert_board *board, const char *cells,
                               const gc_budget *budget, gc_breach *breach, gridcert_error *error);

#endif

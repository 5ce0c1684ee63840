/* The normal form of a puzzle, which is all that the engines see: more Xs are never worse.
 *
 * If the goal favours empty cells, Xs and empty cells are exchanged, in the rule and on the board.
 * If the result says no more than patterns of Xs would, it becomes those patterns, which every
 * engine takes. Otherwise its rule is general.
 *
 * Under a rule with a depth, the engines' board has a cell for each variable instead, and a hole
 * for each that does not exist. Each is exchanged or not by itself, and has a worth of its own.
 * There and in the engines, a number of Xs is the sum of their worths. */
#ifndef GC_NORMAL_H
#define GC_NORMAL_H

#include "models/base/budget.h"
#include "models/puzzle/stretch.h"

/** It points to itself, so it must not be moved. */
typedef struct gc_normal {
    const gridcert_board *given;
    /** For the engines. If it is just the given one, it `stands_for` nothing. */
    gridcert_board board;
    /** The same with a general rule, unless it is the given one. A count is proven on this. */
    gridcert_board general;
    /** Xs that are worth w, from 0 to `total`, give the value `base` + `unit` * w. */
    int64_t base, unit, total;
    int64_t ceiling;     /**< With a depth: no legal placement is worth more. */
    bool is_exchanged;   /**< Without a depth. */
    bool is_blank_legal; /**< Whether the required Xs alone are known to be a legal placement. */
    gridcert_rule *own_rules[2];
    char *own_cells;
} gc_normal;

/** Borrows `given`. Close it whatever the status. */
gridcert_status gc_normal_open(gc_normal *self, const gridcert_board *given,
                               const gc_budget *budget, gridcert_error *error);

void gc_normal_close(gc_normal *self);

/* These take an engines' board, whether or not it stands for another. */

static inline const gridcert_board *gc_given_board(const gridcert_board *board) {
    return board->stands_for ? board->stands_for->given : board;
}

/** Whether an X in a cell stands for none, or for a 0. */
bool gc_is_exchanged(const gridcert_board *board, int64_t cell);

/** Of an X in a cell. */
int32_t gc_worth(const gridcert_board *board, int64_t cell);

int64_t gc_placement_worth(const gridcert_board *board, const gridcert_placement *placement);

/** The Xs of the placement that has just the required ones; GC_NO_BOARD if it may be illegal. */
int64_t gc_blank_count(const gridcert_board *board);

/** The board with the required Xs alone, or with `is_full` an X on every free cell too. A rectangle
 * is cut down to a stretch where seams hold. The caller frees `stored`, which is NULL if there is
 * no memory. */
gc_stretch gc_uniform_board(const gridcert_board *board, bool is_full);

/** Whether that board is known to be legal. A limit leaves it unknown, and so does one that is too
 * large to draw. */
gridcert_status gc_is_uniform_legal(const gridcert_board *board, bool is_full,
                                    const gc_budget *budget, bool *is_legal, gridcert_error *error);

/** The goal's value for so many Xs; GRIDCERT_NO_VALUE for GC_NO_BOARD. */
int64_t gc_value_of(const gridcert_board *board, int64_t xs);

/** Turns the Xs of a placement, and a bound on them, into bounds on the goal's value. */
void gc_restate_bounds(const gridcert_board *board, int64_t *lower, int64_t *upper);

/** Exchanges those of `count` cells, from number `first` on, that the normal form does. */
void gc_restate_cells(const gridcert_board *board, int64_t first, char *cells, int64_t count);

/** The placement on the given board, and the other way round for one that is legal there. NULL if
 * there is no memory. */
gridcert_placement *gc_given_placement(const gridcert_board *board,
                                       const gridcert_placement *normal);
gridcert_placement *gc_normal_placement(const gridcert_board *board,
                                        const gridcert_placement *given);

#endif

/* The lines of cells that must not all hold an X. */
#ifndef GC_RUNS_H
#define GC_RUNS_H

#include "models/board/bounds.h"

#include <gridcert/board.h>

enum { GC_DIRECTIONS = 4 };

typedef struct gc_direction {
    int down, right;
} gc_direction;

/** Right, down, down and right, down and left. */
static const gc_direction gc_directions[GC_DIRECTIONS] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

/** A walk over every line of `board->rule->run` cells with no hole: by first cell in reading order,
 * and then by direction.
 *
 *      for (gc_runs runs = {.board = board}; gc_runs_next(&runs);) use(gc_run_cell(&runs, 0)); */
typedef struct gc_runs {
    const gridcert_board *board;
    int64_t tried; /* Pairs of a cell and a direction. */
    gridcert_line line;
} gc_runs;

bool gc_runs_next(gc_runs *runs);

/** The flat index of cell `k` of the current line. It rises with `k`. */
int64_t gc_run_cell(const gc_runs *runs, int k);

/** A bound that needs no search: a stretch of n cells in one direction holds at most n - n / run
 *  Xs. Constant time on a rectangle, where `direction` must be right or down. */
int64_t gc_line_bound(const gridcert_board *board, gc_direction direction);

#endif

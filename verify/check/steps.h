/* What SAT and ILP proofs share. Each is a list of steps: lemmas, which bound boards of their own,
 * and last the bound on the claim's board. A step may lay earlier lemmas on its board as cuts. */
#ifndef CHECK_STEPS_H
#define CHECK_STEPS_H

#include "core.h"

enum { CHECK_MAX_STEP_CELLS = 1 << 16 };

/** The cells first, first + stride, ... of a forbidden line. Cells count row by row from 0. */
typedef struct check_line {
    int64_t first, stride;
} check_line;

/** A rectangle on the board, in which no legal placement has more than `most` Xs. */
typedef struct check_cut {
    int64_t row, column, length, height, most;
} check_cut;

typedef struct check_step {
    check_board board;
    int64_t cells;
    int64_t most; /**< To be shown: no legal placement has more Xs. From 0 to `cells`. */
    check_line *lines;
    check_cut *cuts;
    int64_t line_count, cut_count;
} check_step;

/** Reads a refutation, and rejects unless it shows the step's bound. */
typedef void check_refuter(checker *self, const check_step *step);

/** Checks every step, and returns the bound of the last. */
int64_t check_steps(checker *self, const check_board *board, check_refuter *refute);

#endif

/* The plain integer program of a board, in three formats. Variable x<k + 1> is an X in the cell of
 * flat index k; docs/methods.md names the rows. LP and MPS lack their last line, End or
 * ENDATA. A writer stops at a failed write, and the caller tests the stream. */
#ifndef GC_ILP_PROGRAM_H
#define GC_ILP_PROGRAM_H

#include "models/puzzle/board.h"

#include <stdio.h>

void gc_program_write_lp(const gridcert_board *board, int64_t at_least, FILE *stream);
void gc_program_write_mps(const gridcert_board *board, int64_t at_least, FILE *stream);
void gc_program_write_opb(const gridcert_board *board, int64_t at_least, FILE *stream);

/** Ends a model's opening comment: "on 5 by 4 cells with no 3 in a line.", and a line end. `run`
 *  is 0 for any other rule. */
void gc_write_puzzle_legend(int64_t length, int64_t height, int64_t run, gridcert_wrap wrap,
                            FILE *stream);

#endif

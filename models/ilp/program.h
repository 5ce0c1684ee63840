/* The plain integer program of a board, in three formats. Variable x<k + 1> is an X in the cell of
 * flat index k. A line's row is named by its direction (h, v, d or a) and its first variable; f
 * rows fix holes and required Xs. The caller tests the stream. */
#ifndef GC_ILP_PROGRAM_H
#define GC_ILP_PROGRAM_H

#include "models/board/board.h"

#include <stdio.h>

void gc_program_write_lp(const gridcert_board *board, int64_t at_least, FILE *stream);
void gc_program_write_opb(const gridcert_board *board, int64_t at_least, FILE *stream);

/** Fixed MPS has names of 8 characters, so `board` has fewer than 10^7 cells. */
void gc_program_write_mps(const gridcert_board *board, int64_t at_least, FILE *stream);

#endif

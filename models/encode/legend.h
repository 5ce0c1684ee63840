/* The comments that open a model, or a step of an export. `mark` starts a comment line. */
#ifndef GC_LEGEND_H
#define GC_LEGEND_H

#include "models/puzzle/board.h"

#include <stdio.h>

/** Writes "on 5 by 4 cells", and how they wrap. */
void gc_write_surface(int64_t length, int64_t height, gridcert_wrap wrap, FILE *stream);

/** Ends that line for a rule that is not general: " with no 3 in a line.", and a line end. `run` is
 *  0 for any other such rule. */
void gc_write_forbidden(int64_t run, gridcert_wrap wrap, FILE *stream);

/** The opening lines under a general rule: the board, the goal and the lattice. */
void gc_write_puzzle_legend(const gridcert_board *board, char mark, FILE *stream);

/** What the patterns say if `part` is 0, or else the statement with that number. May use `text`. */
const char *gc_rule_part_text(const gridcert_rule *rule, size_t part, char text[GC_STATEMENT_SIZE]);

/** A line for each cell. A variable is called `prefix` and its number. */
void gc_write_cell_legend(int64_t length, int64_t height, char mark, const char *prefix,
                          FILE *stream);

/** The same for the variables of a board, whatever its rule. */
void gc_write_variable_legend(const gridcert_board *board, char mark, const char *prefix,
                              FILE *stream);

#endif

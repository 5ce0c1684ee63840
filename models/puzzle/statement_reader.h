/* Reading the lines of a rule that are words. A message quotes the word at fault, and ends in a
 * line that would do; the caller says where the line stands. */
#ifndef GC_STATEMENT_READER_H
#define GC_STATEMENT_READER_H

#include "models/puzzle/statement.h"

/** `line` starts with the word `each`. `letters` are the contents that are declared. */
gridcert_status gc_statement_read(const char *line, int letters, gc_statement *statement,
                                  gridcert_error *error);

/** `line` starts with the word `most` or `fewest`. */
gridcert_status gc_goal_read(const char *line, int letters, gc_goal *goal, gridcert_error *error);

/** Sets the statement's move. On failure it gets the nearest, and the message has no line. */
gridcert_status gc_move_read(const char *text, size_t size, gc_statement *statement,
                             gridcert_error *error);

/** GRIDCERT_BAD_INPUT unless hexagons have the statement's move. */
gridcert_status gc_check_hex_move(const gc_statement *statement, gridcert_error *error);

#endif

/* Random puzzles in the whole language, and the text that a user would type for them. */
#ifndef TEST_PUZZLES_H
#define TEST_PUZZLES_H

#include "models/base/random.h"
#include "tests/support/oracle.h"

#include <gridcert/board.h>

enum { PUZZLE_TEXT_SIZE = 1024 };

typedef struct typed_puzzle {
    oracle_puzzle known;
    gridcert_outline outline;
    int side;                  /**< Of a triangle or a hexagon. */
    char letters[ORACLE_WORD]; /**< Of its pieces and tiles; empty if it has just the X. */
    char rule[PUZZLE_TEXT_SIZE], shape[PUZZLE_TEXT_SIZE];
} typed_puzzle;

/** With the X alone, on at most ORACLE_CELLS cells. */
void draw_puzzle(gc_random *random, typed_puzzle *self);

/** With other pieces, or tiles. */
void draw_lettered_puzzle(gc_random *random, typed_puzzle *self);

/** Has the product read it. */
gridcert_status pose_puzzle(const typed_puzzle *self, gridcert_board **board,
                            gridcert_error *error);

#endif

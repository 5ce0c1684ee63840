/* Small boards for tests, and their answers by brute force, which shares nothing with the provers.
 */
#ifndef TEST_BOARDS_H
#define TEST_BOARDS_H

#include "models/board/board.h"
#include "models/support/random.h"

typedef struct brute_answer {
    int64_t maximum, legal_boards;
} brute_answer;

/** Visits every legal placement, so it suits up to about 25 free cells. */
brute_answer brute_force(const gridcert_board *board);

/** Whether `placement` has the board's size, holes and required Xs, and no run. */
bool is_legal_placement(const gridcert_board *board, const gridcert_placement *placement);

/** A jagged shape of at most this size, with holes and required Xs that form no run. Release it
 *  with gridcert_board_free. */
gridcert_board *random_shape(gc_random *random, int length, int height, int run);

/** The shape that `text` draws, which must be valid. Release it with gridcert_board_free. */
gridcert_board *shape_of(const char *text, int run);

#endif

/* Small puzzles for tests, and their answers by brute force, which lays patterns on a board by
 * itself and shares nothing with the provers. Release boards with gridcert_board_free, and rules
 * with gridcert_rule_free. */
#ifndef TEST_BOARDS_H
#define TEST_BOARDS_H

#include "models/base/random.h"
#include "models/puzzle/board.h"

typedef struct brute_answer {
    int64_t maximum;        /**< -1 if no placement is legal. */
    int64_t legal_boards;   /**< With any number of Xs. */
    int64_t optimal_boards; /**< With `maximum` Xs. */
} brute_answer;

/** Visits every legal placement, so it suits up to about 25 free cells. */
brute_answer brute_force(const gridcert_board *board);

typedef void brute_visitor(void *context, const gridcert_placement *placement);

/** Shows `visitor` each optimal placement once. */
void brute_force_each(const gridcert_board *board, brute_visitor *visitor, void *context);

/** Whether `placement` has the board's size, holes and required Xs, and no full forbidden set. */
bool is_legal_placement(const gridcert_board *board, const gridcert_placement *placement);

/** A jagged shape of at most this size, with holes and required Xs that form no run. */
gridcert_board *random_shape(gc_random *random, int length, int height, int run);

/** One to three patterns of up to 3 by 3, under any `turn`. Half of the rules have only `X` and
 *  `.`; the others may have `*`, `+` or both. */
gridcert_rule *random_rule(gc_random *random);

/** A puzzle of at most this size that has a legal placement: a random rule, now and then a run; any
 *  wrap; a rectangle, or a shape with holes and required Xs. */
gridcert_board *random_puzzle(gc_random *random, int length, int height);

/* These take valid arguments only. A `rule` is a built-in name, or the text of a rule file. */

gridcert_rule *rule_of(const char *rule);
gridcert_board *rectangle_of(int64_t length, int64_t height, const char *rule, gridcert_wrap wrap);
gridcert_board *puzzle_of(const char *shape, const char *rule, gridcert_wrap wrap);
gridcert_board *shape_of(const char *shape, int run);

#endif

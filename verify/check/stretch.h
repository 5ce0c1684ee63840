/* A board that stretches: one stored rectangle that shows a lower bound at endless sizes.
 *
 *     stretch  = L H grid ["repeat-columns" AT PERIOD] ["repeat-rows" AT PERIOD]
 *     triangle = SIDE rows ["repeat" AT PERIOD] */
#ifndef CHECK_STRETCH_H
#define CHECK_STRETCH_H

#include "core.h"

/** Reads a stretch, and checks it under the rule and wrap of `puzzle`. With `exchanges`, its Xs and
 * empty cells then change places. */
check_stretch check_read_stretch(checker *self, const check_board *puzzle, bool exchanges);

/** The same for a triangle. */
check_stretch check_read_triangle(checker *self, const check_rule *rule, bool exchanges);

/** Rejects unless `cells` are legal on `board`, which gets them. It then exchanges them if asked,
 * and returns their Xs. */
int64_t check_take_cells(checker *self, check_board *board, char *cells, bool exchanges);

/** The Xs of a legal board of this size, each side below 2^31; or -1 if whole blocks do not
 *  take the stored board there. It does not read `cells`. */
int64_t check_stretch_count(const check_stretch *stretch, int64_t length, int64_t height);

/** Rejects unless `board` has a seam: the rows from `at` come again `down` rows on, or the columns
 *  from `at` come again `right` columns on. One of the two is 0. */
void check_seam(checker *self, const check_board *board, int64_t at, int64_t down, int64_t right);

/** The Xs in a block of `board`. */
int64_t check_block_count(const check_board *board, int64_t row, int64_t rows, int64_t column,
                          int64_t columns);

#endif

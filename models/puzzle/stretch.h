/* Boards that stretch: one stored rectangle that stands for legal boards of endless sizes.
 * docs/certificates.md has the argument, which holds for every rule and wrap. */
#ifndef GC_STRETCH_H
#define GC_STRETCH_H

#include "models/base/buffer.h"
#include "models/puzzle/board.h"

/** A block of `period` columns from column `at`, whose first `rule->columns - 1` come again just
 *  after it; or the same in rows. The block can be repeated at will, or left out. */
typedef struct gc_seam {
    int64_t at, period; /**< A period of 0 means no seam. */
} gc_seam;

typedef struct gridcert_stretch {
    gridcert_placement *stored; /**< Legal. Whoever holds the stretch frees it. */
    gc_seam columns, rows;
    /** A triangle has one seam, in `columns`, and its side is both its length and its height. A
     * period may move between two of a cell's depths from the sides, if both stay `at` or more. */
    bool is_triangle;
} gc_stretch;

/** Whether seams hold for the rectangle's rule and wrap. A slider sees past them, and round a short
 * wrap two steps of a move can meet. */
bool gc_may_stretch(const gridcert_board *rectangle);

/** With i more blocks of columns and j more of rows, each from -1, a stretch has
 *  `stored + i * columns + j * rows + i * j * crossing` Xs. A triangle with i more periods, from 0,
 * has `stored + i * columns + i * (i - 1) / 2 * crossing`. */
typedef struct gc_gains {
    int64_t stored, columns, rows, crossing;
} gc_gains;

gc_gains gc_stretch_gains(const gc_stretch *stretch);

/** Whether none of the four is less than what is wanted. */
static inline bool gc_gains_reach(gc_gains gains, gc_gains wanted) {
    return gains.stored >= wanted.stored && gains.columns >= wanted.columns &&
           gains.rows >= wanted.rows && gains.crossing >= wanted.crossing;
}

/** Whether whole blocks take the stored board to this size. */
bool gc_stretch_reaches(const gc_stretch *stretch, int64_t length, int64_t height);

/** The Xs at a size that it reaches. */
int64_t gc_stretch_count(const gc_stretch *stretch, int64_t length, int64_t height);

/** The least side of a triangle that has room for a seam. */
int64_t gc_least_triangle(const gridcert_rule *rule, gc_seam seam);

/** Copies `count` cells of a row, from `column` on, of the board of a size that it reaches. */
void gc_stretch_row(const gc_stretch *stretch, int64_t length, int64_t height, int64_t row,
                    int64_t column, size_t count, char *cells);

/** The whole board of a size that it reaches. NULL if there is no memory. */
gridcert_placement *gc_stretch_placement(const gc_stretch *stretch, int64_t length, int64_t height);

/** Looks in `stretch->stored` for seams of the periods that `stretch` names, with gains no less
 *  than `wanted`, and sets where they are. False if there are none. */
bool gc_stretch_find_seams(gc_stretch *stretch, const gridcert_rule *rule, gc_gains wanted);

/** Appends it as the checker reads it: what follows `witness stretched`. */
void gc_stretch_write(const gc_stretch *stretch, gc_buffer *text);

/** A new stretch, with a rectangle's rows as its columns. `stored` is NULL if there is no memory.
 */
gc_stretch gc_stretch_transposed(const gc_stretch *stretch);

#endif

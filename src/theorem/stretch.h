/* Boards that can be made longer or higher by repeating a block of their lines. */
#ifndef GC_THEOREM_STRETCH_H
#define GC_THEOREM_STRETCH_H

#include "models/board/board.h"

enum { GC_NO_SEAM = -1 };

/** The first column and the first row of the blocks that repeat. */
typedef struct gc_seams {
    int column, row;
} gc_seams;

/** A column seam is a block of `period` columns with `gain` Xs, whose first two come again just
 *  after it. With `both`, also a half-full row seam that crosses it in a half-full square. Either
 *  all that was asked for is found, or `column` is GC_NO_SEAM. */
gc_seams gc_find_seams(const gridcert_placement *board, int period, int64_t gain, bool both);

/** The board with its column seam's block once more. NULL if there is no memory. */
gridcert_placement *gc_stretch_once(const gridcert_placement *board, int column, int period);

/** NULL if there is no memory. */
gridcert_placement *gc_transpose(const gridcert_placement *board);

#endif

/* Judging a board that someone has drawn. */
#ifndef GC_SOLVE_SCORE_H
#define GC_SOLVE_SCORE_H

#include <gridcert/prove.h>

/** gridcert_board_score without the search for the optimum, so it leaves the bounds unset. */
gridcert_status gc_judge_drawing(const gridcert_board *board, const gridcert_placement *drawing,
                                 const gridcert_options *options, gridcert_score *score,
                                 gridcert_error *error);

#endif

/* Judging a drawn board under any rule. */
#ifndef GRIDCERT_SCORE_H
#define GRIDCERT_SCORE_H

#include <gridcert/prove.h>

/** Judges `drawing`, which must have just the cells of `board` and all its required Xs.
 *
 *  GRIDCERT_WRONG if it fills a forbidden set, the first of which goes to `first_set` if that is
 *  given; `score->first_run` is set as well if the rule is a run and the board has no wrap. For a
 *  legal drawing the maximum is sought, and GRIDCERT_UNDECIDED says that it was not proven. */
GRIDCERT_API gridcert_status gridcert_board_score(const gridcert_board *board,
                                                  const gridcert_placement *drawing,
                                                  const gridcert_options *options,
                                                  gridcert_score *score, gridcert_set *first_set,
                                                  gridcert_error *error);

#endif

/* What `solve`, `board` and `prove` share: solving one board, and showing the outcome. */
#ifndef CLI_ANSWER_H
#define CLI_ANSWER_H

#include "src/cli/cli.h"

#include <gridcert/picture.h>

/** The caller sets the first two members and zeroes the rest. */
typedef struct cli_answer {
    const cli_arguments *arguments;
    const gridcert_board *board;
    gridcert_result result;
    gridcert_status verdict; /**< GRIDCERT_OK or GRIDCERT_UNDECIDED. */
} cli_answer;

/** The library's settings, with the theorem of --theorem and the board of --from. */
typedef struct cli_start {
    gridcert_settings *settings;
    gridcert_placement *board;
} cli_start;

/** `board` may be NULL without --from. Release `start` whatever the status. */
gridcert_status cli_start_read(const cli_arguments *arguments, const gridcert_board *board,
                               cli_start *start, gridcert_error *error);

void cli_start_release(cli_start *start);

/** GRIDCERT_OK if there are bounds to show; if they are not a proven optimum, `error` says why.
 *  Release the answer's result whatever the status. */
gridcert_status cli_solve(cli_answer *answer, gridcert_goal goal, const gridcert_options *options,
                          const gridcert_settings *settings, gridcert_error *error);

/** Whether the result has a board to show. */
static inline bool cli_has_board(const gridcert_result *result) {
    return result->placement || result->stretch;
}

/** The theorem whose look-up gives the board its `value`, if the method allows that; or NULL.
 *  The board has the rule of cli_rule, which refuses a theorem about another; a general one is
 * never looked up. */
const gridcert_theorem *cli_covering_theorem(const cli_arguments *arguments,
                                             const gridcert_board *board, int64_t *value);

typedef struct cli_bounds {
    int64_t lower, upper;
} cli_bounds;

/** Bounds on the optimum as they are to be reported: with --blanks, on the fewest empty cells. */
cli_bounds cli_reported(const cli_arguments *arguments, const gridcert_board *board, int64_t lower,
                        int64_t upper);

/** The answer's own bounds, as they are to be reported. */
cli_bounds cli_answer_bounds(const cli_answer *answer);

/** Whether it is proven that no board is legal. */
static inline bool cli_is_infeasible(const cli_answer *answer) {
    return !answer->verdict && answer->result.lower == GRIDCERT_NO_VALUE;
}

/** Whether a legal board is known, even if the result does not hold it. */
static inline bool cli_has_found(const cli_answer *answer) {
    return answer->result.lower != GRIDCERT_NO_VALUE && answer->result.upper != GRIDCERT_NO_VALUE;
}

/** "status", which is "optimal", "infeasible" or "bounds"; "value", "lower" and "upper". */
json_t *cli_json_bounds(cli_bounds bounds, bool is_proven);

/** Puts the bounds before the reason in `error`, if the answer is undecided. Yields its verdict. */
gridcert_status cli_verdict(const cli_answer *answer, gridcert_error *error);

/** The members of cli_json_puzzle, those of cli_json_bounds, and "method". */
json_t *cli_json_answer(const cli_answer *answer);

/** Prints a window of the answer's board in constant memory. GRIDCERT_UNDECIDED
 * if a limit cuts it off. */
gridcert_status cli_print_rows(const cli_answer *answer, gridcert_window window,
                               gridcert_notation notation, gridcert_error *error);

/** The same as the last member of `object`, which it prints and releases. With no board, that is
 * null. */
gridcert_status cli_print_json_rows(const cli_answer *answer, json_t *object,
                                    gridcert_window window, gridcert_error *error);

gridcert_window cli_whole_window(const gridcert_board *board);

/** Refuses --svg for a board that is too large, before any work is spent on it. */
gridcert_status cli_check_drawable(const cli_arguments *arguments, const gridcert_board *board,
                                   gridcert_error *error);

/** Adds a window of the answer's board to a picture. */
gridcert_status cli_picture_add(gridcert_picture *picture, const cli_answer *answer,
                                gridcert_window window, gridcert_error *error);

/** With --svg, draws a window of the answer's board, if it has one. The caption says that the board
 *  is unproven, and gives the bounds, unless `caption` is given or the optimum is proven. */
gridcert_status cli_draw(const cli_answer *answer, gridcert_window window, const char *caption,
                         gridcert_error *error);

/** The command that has the names `solve` and `maxx`. */
gridcert_status cli_run_solve(const cli_arguments *arguments, gridcert_error *error);

#endif

/* Finding, proving and checking the most Xs that a board can hold. */
#ifndef GRIDCERT_PROVE_H
#define GRIDCERT_PROVE_H

#include <gridcert/board.h>
#include <gridcert/options.h>

/** What the caller wants. It steers GRIDCERT_METHOD_AUTO, and spares work that is not needed. */
typedef enum gridcert_goal {
    GRIDCERT_GOAL_VALUE,      /**< The soonest proven answer: the theorem wherever it applies. */
    GRIDCERT_GOAL_PROOF,      /**< A proof from nothing where that is quick, or else the theorem. */
    GRIDCERT_GOAL_CERTIFICATE /**< The same proof, as the text of a certificate. */
} gridcert_goal;

/** The work of one method. */
typedef struct gridcert_attempt {
    gridcert_method method;
    gridcert_status status;
    gridcert_error reason; /**< Why, unless the status is GRIDCERT_OK. */
    int64_t lower, upper;  /**< The bounds that it reached. */
    bool checked;          /**< Whether the checker confirmed its proof. */
    double seconds_proposing, seconds_proving, seconds_checking;
} gridcert_attempt;

enum { GRIDCERT_MAX_ATTEMPTS = 3 };

typedef struct gridcert_result {
    int64_t lower, upper; /**< True bounds on the maximum, equal once it is proven. */
    /** The method behind `upper`; GRIDCERT_METHOD_AUTO if that is a plain count of disjoint sets.
     */
    gridcert_method method;
    /** A legal board with `lower` Xs. NULL from the theorem for run 3, past GRIDCERT_MAX_CELLS,
     *  and if the memory limit leaves no room for it. */
    gridcert_placement *placement;
    /** For GRIDCERT_GOAL_CERTIFICATE, a proof of just these bounds, with a terminator. */
    char *certificate;
    size_t certificate_size;
    gridcert_attempt attempts[GRIDCERT_MAX_ATTEMPTS];
    size_t attempt_count;
} gridcert_result;

/** Proves the maximum for `board`. On GRIDCERT_OK, `result->lower == result->upper`. On
 *  GRIDCERT_UNDECIDED both are true bounds. Release `result` whatever the status.
 *  Nothing from SAT or ILP, and no self-contained certificate, is returned unchecked. */
GRIDCERT_API gridcert_status gridcert_prove(const gridcert_board *board, gridcert_goal goal,
                                            const gridcert_options *options,
                                            gridcert_result *result, gridcert_error *error);

/** What a proof may start from, beyond its options. A new one changes nothing. */
typedef struct gridcert_settings gridcert_settings;

/** NULL if there is no memory. */
GRIDCERT_API gridcert_settings *gridcert_settings_new(void);

/** Takes NULL. */
GRIDCERT_API void gridcert_settings_free(gridcert_settings *settings);

/** Has the search start from the Xs of `start`, which it borrows; NULL takes that back. A search
 *  is GRIDCERT_BAD_INPUT unless they make a legal placement on its board. */
GRIDCERT_API void gridcert_settings_start_from(gridcert_settings *settings,
                                               const gridcert_placement *start);

/** gridcert_prove with `settings`, which may be NULL. For GRIDCERT_GOAL_VALUE it draws no placement
 *  from any theorem, so that a look-up takes constant time. */
GRIDCERT_API gridcert_status gridcert_prove_with(const gridcert_board *board, gridcert_goal goal,
                                                 const gridcert_options *options,
                                                 const gridcert_settings *settings,
                                                 gridcert_result *result, gridcert_error *error);

/** Asks, before a certificate of `*lower` and `*upper` is written over the file `path`, whether
 *  that holds one for the same board whose bounds are closer, or which has a count. If so, it sets
 *  them to the file's. A file that the checker rejects is never tighter; one that it cannot finish
 *  within the limits, or within a moment if there is a time limit, is taken at its word. */
GRIDCERT_API gridcert_status gridcert_find_tighter(const char *path, const gridcert_board *board,
                                                   const gridcert_options *options, int64_t *lower,
                                                   int64_t *upper, bool *is_tighter,
                                                   gridcert_error *error);

/** Frees what the result holds. */
GRIDCERT_API void gridcert_result_release(gridcert_result *result);

/** The method that gridcert_prove tries first when it is given GRIDCERT_METHOD_AUTO. */
GRIDCERT_API gridcert_method gridcert_choose_method(const gridcert_board *board,
                                                    gridcert_goal goal);

/** "auto", "dp", "sat", "ilp", "theorem" or "all". */
GRIDCERT_API const char *gridcert_method_name(gridcert_method method);

/** The heuristic's board: legal, searched afresh, and not proven optimal. When time runs out it is
 *  the best so far. The caller frees it. */
GRIDCERT_API gridcert_status gridcert_propose(const gridcert_board *board,
                                              const gridcert_options *options,
                                              gridcert_placement **placement,
                                              gridcert_error *error);

/** Part of a board. Rows and columns count from 0. */
typedef struct gridcert_window {
    int64_t row, column, rows, columns;
} gridcert_window;

#define GRIDCERT_MAX_WRITTEN_CELLS (INT64_C(1) << 32)

/** GRIDCERT_BAD_INPUT unless the window lies on the board and has at most `most_cells`. */
GRIDCERT_API gridcert_status gridcert_window_check(const gridcert_board *board,
                                                   gridcert_window window, int64_t most_cells,
                                                   gridcert_error *error);

/** Writes a window of `placement` as lines of text, in constant memory. A NULL placement stands
 *  for the theorem's optimal one, which a rectangle with run 3 has. */
GRIDCERT_API gridcert_status gridcert_window_write(const gridcert_board *board,
                                                   const gridcert_placement *placement,
                                                   gridcert_window window, FILE *stream,
                                                   gridcert_error *error);

/** The same window, of at most GRIDCERT_MAX_CELLS, as a placement that the caller frees. */
GRIDCERT_API gridcert_status gridcert_window_copy(const gridcert_board *board,
                                                  const gridcert_placement *placement,
                                                  gridcert_window window, gridcert_placement **part,
                                                  gridcert_error *error);

typedef struct gridcert_score {
    int64_t count;           /**< The drawing's Xs. */
    gridcert_line first_run; /**< Set if the drawing is not legal. */
    int64_t lower, upper;    /**< Bounds on the most Xs that its cells can hold. */
    bool is_legal;           /**< False as well if a limit came before that was known. */
} gridcert_score;

/** Judges a drawing. GRIDCERT_WRONG if it holds a run, or else GRIDCERT_UNDECIDED if the maximum
 *  was not proven. The maximum is sought for a legal drawing only. */
GRIDCERT_API gridcert_status gridcert_placement_score(const gridcert_placement *drawing, int run,
                                                      const gridcert_options *options,
                                                      gridcert_score *score, gridcert_error *error);

/** What a verified certificate proves. */
typedef struct gridcert_claim {
    char text[256]; /**< In words: "maxx 9 9 run 3 = 42". */
    int64_t length, height;
    int run;
    bool is_shape;
    int64_t lower, upper;
} gridcert_claim;

/** Checks certificates. The first that cites a stored theorem has it verify the library's copy,
 *  which takes long; it remembers that for the rest. Threads may share one. */
typedef struct gridcert_checker gridcert_checker;

/** NULL if there is no memory. */
GRIDCERT_API gridcert_checker *gridcert_checker_new(void);

/** Takes NULL. */
GRIDCERT_API void gridcert_checker_free(gridcert_checker *checker);

/** Runs the trusted checker on a certificate in memory. GRIDCERT_WRONG if it is rejected, and
 *  GRIDCERT_UNDECIDED if a limit came first. `checker` and `claim` may be NULL. */
GRIDCERT_API gridcert_status gridcert_check(gridcert_checker *checker, const char *text,
                                            size_t size, const gridcert_options *options,
                                            gridcert_claim *claim, gridcert_error *error);

#endif

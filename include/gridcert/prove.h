/* Finding, proving and checking the optimum of a board, in the terms of its goal. */
#ifndef GRIDCERT_PROVE_H
#define GRIDCERT_PROVE_H

#include <gridcert/board.h>
#include <gridcert/theorem.h>

/** What the caller wants. It steers GRIDCERT_METHOD_AUTO, and spares work that is not needed. */
typedef enum gridcert_goal {
    GRIDCERT_GOAL_VALUE,      /**< The soonest proven answer: the theorem wherever it applies. */
    GRIDCERT_GOAL_PROOF,      /**< A proof from nothing where that is quick, or else the theorem. */
    GRIDCERT_GOAL_CERTIFICATE /**< The same proof, as the text of a certificate. */
} gridcert_goal;

enum { GRIDCERT_MAX_ATTEMPTS = 3 };

typedef struct gridcert_result {
    /** True bounds on the optimum, equal once it is proven. One is the value of the best board,
     * which is `upper` if the goal is `fewest`; it is GRIDCERT_NO_VALUE while none is known. Both
     * are once it is proven that no board is legal. */
    int64_t lower, upper;
    /** The method behind the other bound; GRIDCERT_METHOD_AUTO for the trivial bound. */
    gridcert_method method;
    /** That best board. NULL if there is none, past GRIDCERT_MAX_CELLS, if the memory limit leaves
     * no room for it, and perhaps if the setting `draw` is 0. */
    gridcert_placement *placement;
    /** For GRIDCERT_GOAL_CERTIFICATE, a proof of just these bounds, with a terminator. */
    char *certificate;
    size_t certificate_size;
    gridcert_attempt attempts[GRIDCERT_MAX_ATTEMPTS]; /**< Of those of DP, SAT and ILP that ran. */
    size_t attempt_count;
    /** A small board that stands for one of any size, or NULL. gridcert_window_copy reads it. */
    struct gridcert_stretch *stretch;
    /** With a work folder: the finished cases that were taken from it, and those that were added.
     */
    size_t cases_reused, cases_kept;
    bool awaits_merge; /**< Whether only the cases of other shards are left. */
    /** Whether the bound is a theorem's, which the checker has verified before this call. */
    bool cites_theorem;
} gridcert_result;

/** What a proof is given, beyond its options. It borrows all of that, and NULL takes each back. */
typedef struct gridcert_settings gridcert_settings;

/** NULL if there is no memory. A new one changes nothing. */
GRIDCERT_API gridcert_settings *gridcert_settings_new(void);

/** Takes NULL. */
GRIDCERT_API void gridcert_settings_free(gridcert_settings *settings);

/** The Xs to start from. A proof is GRIDCERT_BAD_INPUT unless they are legal on its board. */
GRIDCERT_API void gridcert_settings_start_from(gridcert_settings *settings,
                                               const gridcert_placement *start);

/** A theorem to answer from, in place of any stored one. It must be about the board's rule. */
GRIDCERT_API void gridcert_settings_use_theorem(gridcert_settings *settings,
                                                const gridcert_theorem *theorem);

/** A work folder, in which finished cases are kept and found again, for part `shard` of `shards`
 *  of the proof, from 1. Both 0 is the whole. Any number of processes may use one folder. One that
 *  holds other work is GRIDCERT_BAD_INPUT, and stays as it is. */
GRIDCERT_API void gridcert_settings_keep_work(gridcert_settings *settings, const char *folder,
                                              int64_t shard, int64_t shards);

/** Proves the optimum for `board`. On GRIDCERT_OK, `result->lower == result->upper`. On
 *  GRIDCERT_UNDECIDED both are true bounds. Release `result` whatever the status. Nothing that a
 *  search finds is returned unchecked. `settings` may be NULL. */
GRIDCERT_API gridcert_status gridcert_prove_with(const gridcert_board *board, gridcert_goal goal,
                                                 const gridcert_options *options,
                                                 const gridcert_settings *settings,
                                                 gridcert_result *result, gridcert_error *error);

/** The same without settings. */
GRIDCERT_API gridcert_status gridcert_prove(const gridcert_board *board, gridcert_goal goal,
                                            const gridcert_options *options,
                                            gridcert_result *result, gridcert_error *error);

/** Frees what the result holds. */
GRIDCERT_API void gridcert_result_release(gridcert_result *result);

/** Asks, before a certificate of `*lower` and `*upper` is written over the file `path`, whether
 *  that holds one for the same board whose bounds are closer, or which has a count. If so, it sets
 *  them to the file's. Bounds that lack a board are further apart than any that have one. A file
 *  that the checker rejects is never tighter; one that it cannot finish within the limits, or
 *  within a moment if there is a time limit, is taken at its word. */
GRIDCERT_API gridcert_status gridcert_find_tighter(const char *path, const gridcert_board *board,
                                                   const gridcert_options *options, int64_t *lower,
                                                   int64_t *upper, bool *is_tighter,
                                                   gridcert_error *error);

/** Whether a proof, or the derivation of a theorem, has kept its work in this folder. */
GRIDCERT_API bool gridcert_is_work_folder(const char *folder);

/** Joins the cases in the folders of a proof's shards into one certificate, has that checked, and
 *  writes it to the file `path`; "-" is stdout. Release `result` whatever the status.
 *
 *  GRIDCERT_WRONG: a case is in no folder, or the folders are about different boards. */
GRIDCERT_API gridcert_status gridcert_work_merge(const char *const *folders, size_t count,
                                                 const char *path, const gridcert_options *options,
                                                 gridcert_result *result, gridcert_error *error);

#define GRIDCERT_MAX_WRITTEN_CELLS (INT64_C(1) << 32)

/** GRIDCERT_BAD_INPUT unless the window lies on the board and has at most `most_cells`. */
GRIDCERT_API gridcert_status gridcert_window_check(const gridcert_board *board,
                                                   gridcert_window window, int64_t most_cells,
                                                   gridcert_error *error);

/** Writes a window of `placement` as GRIDCERT_NOTATION_TEXT, in constant memory. A NULL placement
 * stands for the optimal one of a stored theorem, and is GRIDCERT_BAD_INPUT where none covers the
 * board. */
GRIDCERT_API gridcert_status gridcert_window_write(const gridcert_board *board,
                                                   const gridcert_placement *placement,
                                                   gridcert_window window, FILE *stream,
                                                   gridcert_error *error);

typedef enum gridcert_notation {
    /** One row a line. Hexagons stand as in a shape, with no `#` round them. Where tiles lie,
     * cells are words of one width, and a tile's have its number. A model has one `v` line. */
    GRIDCERT_NOTATION_TEXT,
    GRIDCERT_NOTATION_RLE, /**< Life's, in which an X is alive. It has no holes and no hexagons. */
    GRIDCERT_NOTATION_JSON /**< The lines of the text, as an array of strings. */
} gridcert_notation;

/** The same for a result's placement or stretch, in any notation. GRIDCERT_UNDECIDED if a limit of
 * `options` cuts it off. With a NULL result it writes nothing, and only says whether it could. */
GRIDCERT_API gridcert_status gridcert_result_write(const gridcert_board *board,
                                                   const gridcert_result *result,
                                                   gridcert_window window,
                                                   gridcert_notation notation,
                                                   const gridcert_options *options, FILE *stream,
                                                   gridcert_error *error);

/** A window, of at most GRIDCERT_MAX_CELLS, of the result's placement or stretch, however large its
 *  board. The caller frees `*part`. */
GRIDCERT_API gridcert_status gridcert_window_copy(const gridcert_board *board,
                                                  const gridcert_result *result,
                                                  gridcert_window window, gridcert_placement **part,
                                                  gridcert_error *error);

typedef struct gridcert_score {
    int64_t count;          /**< The drawing's Xs, or all its pieces and tiles. */
    bool is_legal;          /**< False as well if a limit came before that was known. */
    gridcert_set first_set; /**< The first copy of a pattern that it matches. */
    gridcert_run first_run; /**< The same, if the rule is a run and the board has no wrap. */
    int64_t lower, upper;   /**< Bounds on the optimum, if the drawing is legal. */
    int64_t value;          /**< The drawing's, in the goal's terms. */
    bool is_misshapen; /**< Whether `first_set` has cells that are drawn as a tile, but are none. */
    gridcert_breach breach; /**< If it matches no pattern, the first statement that it breaks. */
} gridcert_score;

/** Judges `drawing`, which must have just the cells of `board` and keep its fixed ones.
 *  GRIDCERT_WRONG if it is illegal. For a legal drawing the optimum is sought, and
 *  GRIDCERT_UNDECIDED says that it was not proven. `settings` may be NULL. */
GRIDCERT_API gridcert_status gridcert_board_score(const gridcert_board *board,
                                                  const gridcert_placement *drawing,
                                                  const gridcert_options *options,
                                                  const gridcert_settings *settings,
                                                  gridcert_score *score, gridcert_error *error);

/** What a verified certificate proves. */
typedef struct gridcert_claim {
    char text[512]; /**< In words: "maxx 9 9 run 3 = 42", "fewest X 8 8 rule 1 = 12". */
    int64_t length, height;
    int run;              /**< 0 unless the claim names a run. */
    bool is_shape;        /**< True for a triangle and a hexagon too. */
    int64_t lower, upper; /**< In the goal's terms, as in a gridcert_result. */
    gridcert_outline outline;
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

/* Theorems: the value and an optimal board of every rectangle or triangle, for one rule. */
#ifndef GRIDCERT_THEOREM_H
#define GRIDCERT_THEOREM_H

#include <gridcert/options.h>
#include <gridcert/rule.h>

#include <stddef.h>

enum { GRIDCERT_MAX_THEOREM_WIDTH = 79 }; /**< That is solved on its own. */

/** The boards to derive a theorem about. A positive number stands for those of that height. */
enum { GRIDCERT_ALL_RECTANGLES = 0, GRIDCERT_ALL_TRIANGLES = -1 };

/** A verified theorem about the rectangles of the plane, or about triangles. It never changes, so
 *  threads may share one. */
typedef struct gridcert_theorem gridcert_theorem;

/** The library's own theorem for the rectangles of `rule`, which lives for ever; NULL if it has
 *  none. It has one for each of the runs 2, 3, 4, 5 and 7, for cover:grid and for dominate:grid.
 *  Constant time, and no allocation. */
GRIDCERT_API const gridcert_theorem *gridcert_theorem_stored(const gridcert_rule *rule);

/** `theorem`, or a stored one if that is NULL, in the terms of `rule`. NULL unless it is about that
 *  rule, and about triangles or else rectangles. One is stored for the triangles of cover:grid, as
 *  a rule on hexagons. A puzzle's theorem may also be about the patterns that it is proven under,
 *  as that for cover:grid is about dominate:grid. The result lives as long as `theorem`. */
GRIDCERT_API const gridcert_theorem *gridcert_theorem_for(const gridcert_theorem *theorem,
                                                          const gridcert_rule *rule,
                                                          bool has_triangles);

/** Has the checker verify a theorem's certificate, and copies it. GRIDCERT_WRONG if it is rejected,
 *  GRIDCERT_BAD_INPUT if it is no theorem, and GRIDCERT_UNDECIDED if a limit came first. */
GRIDCERT_API gridcert_status gridcert_theorem_load(const char *text, size_t size,
                                                   const gridcert_options *options,
                                                   gridcert_theorem **theorem,
                                                   gridcert_error *error);

/** The same for a file, which messages name. "-" is stdin. */
GRIDCERT_API gridcert_status gridcert_theorem_read(const char *path,
                                                   const gridcert_options *options,
                                                   gridcert_theorem **theorem,
                                                   gridcert_error *error);

/** Derives a theorem for `rule` from no stored value or board, and has the checker verify it.
 *  It is about all `boards`: rectangles, triangles, or those of one height at every length.
 *  `work` names a folder in which finished proofs are kept and found again, or is NULL.
 *  GRIDCERT_BAD_INPUT if the rule has a slider, a tile or a piece other than X, or if its goal
 *  gives every board the same value.
 *
 *  On GRIDCERT_UNDECIDED `*theorem` holds what was proven, and is NULL if that is nothing. Under a
 *  time limit the widths are checked as they are solved. */
GRIDCERT_API gridcert_status gridcert_theorem_find(const gridcert_rule *rule, int64_t boards,
                                                   const char *work,
                                                   const gridcert_options *options,
                                                   gridcert_theorem **theorem,
                                                   gridcert_error *error);

/** GRIDCERT_BAD_INPUT if `path` holds a theorem that one for `rule` and `boards` could neither
 *  replace nor give way to: one about another rule, or about other boards. Ask before deriving. */
GRIDCERT_API gridcert_status gridcert_theorem_check_path(const char *path,
                                                         const gridcert_rule *rule, int64_t boards,
                                                         gridcert_error *error);

/** Writes the theorem's certificate to `path`, unless that holds a true theorem which is not
 * weaker.
 *  `*is_saved` says which. It never replaces a file of another kind, or an edited one. */
GRIDCERT_API gridcert_status gridcert_theorem_save(const gridcert_theorem *theorem,
                                                   const char *path,
                                                   const gridcert_options *options, bool *is_saved,
                                                   gridcert_error *error);

/** Takes NULL. Not for a stored theorem. */
GRIDCERT_API void gridcert_theorem_free(gridcert_theorem *theorem);

/** The optimum, in the goal's terms, on `length` columns by `height` rows, each from 1 to
 *  2,147,483,647. A triangle's side is both. GRIDCERT_UNDECIDED if the theorem does not cover that
 *  size, and GRIDCERT_BAD_INPUT if no board of that size is legal, or the goal's values there are
 *  past 63 bits. Constant time, and no allocation. */
GRIDCERT_API gridcert_status gridcert_theorem_maximum(const gridcert_theorem *theorem,
                                                      int64_t length, int64_t height,
                                                      int64_t *value, gridcert_error *error);

/** The theorem owns all that this points to. */
typedef struct gridcert_theorem_facts {
    const gridcert_rule *rule;
    bool is_complete;    /**< Whether it settles every rectangle, or every triangle. */
    const char *claim;   /**< Which boards it is about, as the checker's verdict words it. */
    const char *formula; /**< What it proves, as lines that start with `c`. */
    const char *text;    /**< Its certificate, with a terminator that `size` does not count. */
    size_t size;
    const char *sha256; /**< Of that text, in lower-case hex. Other certificates cite it so. */
    /** If a derivation has left it incomplete: a few lines that start with `c`, on what is proven,
     *  what is only conjectured, and whether more time would help. Or else NULL. */
    const char *outlook;
    bool has_triangles; /**< Whether its boards are triangles, and not rectangles. */
} gridcert_theorem_facts;

GRIDCERT_API gridcert_theorem_facts gridcert_theorem_describe(const gridcert_theorem *theorem);

#endif

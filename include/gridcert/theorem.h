/* Theorems: the value and an optimal board of every rectangle, for one rule. */
#ifndef GRIDCERT_THEOREM_H
#define GRIDCERT_THEOREM_H

#include <gridcert/options.h>
#include <gridcert/rule.h>

#include <stddef.h>

enum { GRIDCERT_MAX_THEOREM_WIDTH = 79 }; /**< That is solved on its own. */

/** A verified theorem about the rectangles of the plane. It never changes, so threads may share
 *  one. */
typedef struct gridcert_theorem gridcert_theorem;

/** The library's own theorem for `rule`, which lives for ever; NULL if it has none. It has one for
 *  each of the runs 2, 3, 4, 5 and 7. Constant time, and no allocation. */
GRIDCERT_API const gridcert_theorem *gridcert_theorem_stored(const gridcert_rule *rule);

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
 *  With a `height` it is about the boards of that height, at every length; with 0, about all.
 *  `work` names a folder in which finished proofs are kept and found again, or is NULL.
 *
 *  On GRIDCERT_UNDECIDED `*theorem` holds what was proven, and is NULL if that is nothing. Under a
 *  time limit the widths are checked as they are solved. */
GRIDCERT_API gridcert_status gridcert_theorem_find(const gridcert_rule *rule, int64_t height,
                                                   const char *work,
                                                   const gridcert_options *options,
                                                   gridcert_theorem **theorem,
                                                   gridcert_error *error);

/** GRIDCERT_BAD_INPUT if `path` holds a theorem that one for `rule` and `height` could neither
 *  replace nor give way to: one about another rule, or about other boards. Ask before deriving. */
GRIDCERT_API gridcert_status gridcert_theorem_check_path(const char *path,
                                                         const gridcert_rule *rule, int64_t height,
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

/** The theorem owns it. */
GRIDCERT_API const gridcert_rule *gridcert_theorem_rule(const gridcert_theorem *theorem);

/** Whether it settles every rectangle. */
GRIDCERT_API bool gridcert_theorem_is_complete(const gridcert_theorem *theorem);

/** The most Xs on `length` columns by `height` rows, each from 1 to 2,147,483,647.
 *  GRIDCERT_UNDECIDED if the theorem does not cover that size, and GRIDCERT_BAD_INPUT if no board
 *  of that size is legal. Constant time, and no allocation. */
GRIDCERT_API gridcert_status gridcert_theorem_maximum(const gridcert_theorem *theorem,
                                                      int64_t length, int64_t height,
                                                      int64_t *value, gridcert_error *error);

/** Writes `count` cells, `X` or `.`, of one fixed optimal board to `cells`, starting at
 *  (`row`, `column`) and going right. Adds no terminator. Time is linear in `count`. */
GRIDCERT_API gridcert_status gridcert_theorem_cells(const gridcert_theorem *theorem, int64_t length,
                                                    int64_t height, int64_t row, int64_t column,
                                                    size_t count, char *cells,
                                                    gridcert_error *error);

/* The theorem owns these texts. */

/** Its certificate, with a terminator that `size` does not count. */
GRIDCERT_API const char *gridcert_theorem_text(const gridcert_theorem *theorem, size_t *size);

/** The SHA-256 of that text in lower-case hex, by which other certificates cite it. */
GRIDCERT_API const char *gridcert_theorem_sha256(const gridcert_theorem *theorem);

/** What it proves, as lines that start with `c`. */
GRIDCERT_API const char *gridcert_theorem_formula(const gridcert_theorem *theorem);

/** Which boards it is about, as the checker's verdict words it. */
GRIDCERT_API const char *gridcert_theorem_claim(const gridcert_theorem *theorem);

/* The rest is about run 3 alone. */

/** gridcert_theorem_maximum of the stored theorem. */
GRIDCERT_API gridcert_status gridcert_theorem_value(int64_t length, int64_t height, int64_t *value,
                                                    gridcert_error *error);

/** gridcert_theorem_cells of the stored theorem. */
GRIDCERT_API gridcert_status gridcert_theorem_row(int64_t length, int64_t height, int64_t row,
                                                  int64_t column, size_t count, char *cells,
                                                  gridcert_error *error);

/** gridcert_theorem_text of the stored theorem. */
GRIDCERT_API const char *gridcert_theorem_certificate(size_t *size);

/** gridcert_theorem_sha256 of the stored theorem. */
GRIDCERT_API const char *gridcert_theorem_hash(void);

/** The theorem as derived afresh, and verified by the checker. */
typedef struct gridcert_derivation {
    char *certificate; /**< With a terminator. */
    size_t certificate_size;
    char *formula; /**< What the checker has proven, as lines that start with `c`. */
    char claim[256];
    char hash[65];
} gridcert_derivation;

/** Derives the theorem from no stored value or board, in about a minute and under 1 GiB. It proves
 *  the same statement as the stored one. Release `derivation` whatever the status. */
GRIDCERT_API gridcert_status gridcert_theorem_derive(const gridcert_options *options,
                                                     gridcert_derivation *derivation,
                                                     gridcert_error *error);

/** Frees what the derivation holds. */
GRIDCERT_API void gridcert_derivation_release(gridcert_derivation *derivation);

#endif

/* The value and an optimal board of every rectangle with run 3. */
#ifndef GRIDCERT_THEOREM_H
#define GRIDCERT_THEOREM_H

#include <gridcert/options.h>

#include <stddef.h>

/** The most Xs on `length` columns by `height` rows, each from 1 to 2,147,483,647.
 *  Constant time, and no allocation. */
GRIDCERT_API gridcert_status gridcert_theorem_value(int64_t length, int64_t height, int64_t *value,
                                                    gridcert_error *error);

/** Writes `count` cells, `X` or `.`, of one fixed optimal board to `cells`, starting at
 *  (`row`, `column`) and going right. Adds no terminator. Time is linear in `count`. */
GRIDCERT_API gridcert_status gridcert_theorem_row(int64_t length, int64_t height, int64_t row,
                                                  int64_t column, size_t count, char *cells,
                                                  gridcert_error *error);

/** The text of the theorem's certificate, which the library owns. It has no terminator. */
GRIDCERT_API const char *gridcert_theorem_certificate(size_t *size);

/** The SHA-256 of that text in lower-case hex, by which other certificates cite it. */
GRIDCERT_API const char *gridcert_theorem_hash(void);

/** The theorem as derived afresh, and verified by the checker. */
typedef struct gridcert_derivation {
    char *certificate; /**< With a terminator. */
    size_t certificate_size;
    char *formula; /**< What the checker has proven, as lines that start with `c`. */
    char claim[256];
    char hash[65];
} gridcert_derivation;

/** Derives the theorem from no stored value or board, in about a minute and under 1 GiB. With the
 *  default seed it gives the library's own certificate. Release `derivation` whatever the status.
 */
GRIDCERT_API gridcert_status gridcert_theorem_derive(const gridcert_options *options,
                                                     gridcert_derivation *derivation,
                                                     gridcert_error *error);

/** Frees what the derivation holds. */
GRIDCERT_API void gridcert_derivation_release(gridcert_derivation *derivation);

#endif

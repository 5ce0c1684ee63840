/* Counting and listing the optimal boards of a puzzle.
 *
 * A symmetry is a turn or flip that keeps the board's cells, its required Xs, its wrap and its
 * rule. `options->method` plays no part. */
#ifndef GRIDCERT_COUNT_H
#define GRIDCERT_COUNT_H

#include <gridcert/board.h>
#include <gridcert/options.h>

/** For the `flags` of gridcert_count. */
enum {
    GRIDCERT_COUNT_UP_TO_SYMMETRY = 1, /**< Also count the classes of boards under symmetry. */
    GRIDCERT_COUNT_CERTIFICATE = 2     /**< Keep the certificate that was checked. */
};

/** The result of a count. It owns the text that its functions return. */
typedef struct gridcert_tally gridcert_tally;

/** Counts the boards that hold the most Xs, without listing them. On GRIDCERT_UNDECIDED the tally
 *  has true bounds on the maximum and nothing else. On any other failure `*tally` is NULL. */
GRIDCERT_API gridcert_status gridcert_count(const gridcert_board *board, unsigned flags,
                                            const gridcert_options *options, gridcert_tally **tally,
                                            gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_tally_free(gridcert_tally *tally);

/** Bounds on the most Xs. They are equal if there is a count. */
GRIDCERT_API int64_t gridcert_tally_lower(const gridcert_tally *tally);
GRIDCERT_API int64_t gridcert_tally_upper(const gridcert_tally *tally);

/** The number of optimal boards, in decimal; or NULL. */
GRIDCERT_API const char *gridcert_tally_boards(const gridcert_tally *tally);

/** The same, with boards that a symmetry maps to each other counted once; or NULL. */
GRIDCERT_API const char *gridcert_tally_classes(const gridcert_tally *tally);

/** The puzzle's symmetries, the identity among them: 1, 2, 4 or 8. 0 if classes were not counted.
 */
GRIDCERT_API int gridcert_tally_symmetries(const gridcert_tally *tally);

/** A certificate of the maximum and of gridcert_tally_boards, but not of the classes; or NULL. */
GRIDCERT_API const char *gridcert_tally_certificate(const gridcert_tally *tally);

/** Gives the optimal boards one by one, in an order that the puzzle, the seed and the memory limit
 *  fix. Its memory does not grow with their number. */
typedef struct gridcert_listing gridcert_listing;

/** Proves the maximum, and has it checked. The listing borrows `board` and the callbacks of
 * `options`, whose limits hold until it is freed. With `up_to_symmetry` it gives one board of each
 * class. */
GRIDCERT_API gridcert_status gridcert_listing_new(const gridcert_board *board, bool up_to_symmetry,
                                                  const gridcert_options *options,
                                                  gridcert_listing **listing,
                                                  gridcert_error *error);

/** Lends the next board until the next call. `*placement` is NULL after the last, and on failure.
 */
GRIDCERT_API gridcert_status gridcert_listing_next(gridcert_listing *listing,
                                                   const gridcert_placement **placement,
                                                   gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_listing_free(gridcert_listing *listing);

#endif

/* Knight in a war grid (UVa 11906): among the squares that a leaper can reach from (0,0), how many
 * have an even number of dry squares one jump away, and how many an odd number. */
#ifndef GRIDCERT_KNIGHT_H
#define GRIDCERT_KNIGHT_H

#include <gridcert/options.h>

#include <stdio.h>

/** The largest board, in squares. Any case within it is solved and cross-checked in 1 GiB. */
enum { GRIDCERT_KNIGHT_MAX_SQUARES = 200000000 };

/** One case: a board, a leaper and the water. */
typedef struct gridcert_knight gridcert_knight;

typedef struct gridcert_knight_counts {
    int64_t even, odd;
} gridcert_knight_counts;

/** All zeros gives the defaults, and so does a NULL pointer. */
typedef struct gridcert_knight_options {
    gridcert_options limits; /**< Its time limit, memory limit and cancellation apply. */
    bool skip_cross_check;
    FILE *disagreement; /**< Gets a case on which the methods disagree, as an input. May be NULL. */
} gridcert_knight_options;

/** Makes a dry board for a leaper with legs `m` and `n`, which are not negative and not both 0.
 *  The caller frees `*knight`, which is NULL after a failure. */
GRIDCERT_API gridcert_status gridcert_knight_new(int64_t rows, int64_t columns, int64_t m,
                                                 int64_t n, gridcert_knight **knight,
                                                 gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_knight_free(gridcert_knight *knight);

/** Floods a square of the board other than (0,0). Flooding it again changes nothing. */
GRIDCERT_API gridcert_status gridcert_knight_add_water(gridcert_knight *knight, int64_t row,
                                                       int64_t column, gridcert_error *error);

/** Counts by breadth-first search, and again from the adjacency matrix; GRIDCERT_FAILED if the two
 *  disagree. Time and memory are linear in the squares. */
GRIDCERT_API gridcert_status gridcert_knight_solve(const gridcert_knight *knight,
                                                   const gridcert_knight_options *options,
                                                   gridcert_knight_counts *counts,
                                                   gridcert_error *error);

/** Told of case `number`, from 1, which it borrows. Any status but GRIDCERT_OK ends the file. */
typedef gridcert_status gridcert_knight_answered(void *context, int64_t number,
                                                 const gridcert_knight *knight,
                                                 gridcert_knight_counts counts,
                                                 gridcert_error *error);

/** Solves each case of a file in the judge's format; "-" is stdin. It holds one case at a time, so
 *  the cases before a bad one are answered. The time limit covers the whole file. */
GRIDCERT_API gridcert_status gridcert_knight_solve_file(const char *path,
                                                        const gridcert_knight_options *options,
                                                        gridcert_knight_answered *answered,
                                                        void *context, gridcert_error *error);

/** The most rows or columns of a picture. */
enum { GRIDCERT_KNIGHT_MAX_PICTURE_SIDE = 1000 };

/** Draws water, unreached, even and odd squares as SVG; "-" is stdout. */
GRIDCERT_API gridcert_status gridcert_knight_write_svg(const gridcert_knight *knight,
                                                       const char *path, gridcert_error *error);

#endif

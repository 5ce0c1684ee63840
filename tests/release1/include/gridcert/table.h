/* Tables of maxima over ranges of sizes, each value with its certificate. */
#ifndef GRIDCERT_TABLE_H
#define GRIDCERT_TABLE_H

#include <gridcert/options.h>

#include <stddef.h>

enum { GRIDCERT_TABLE_MAX_ROWS = 1000000 };

/** The files that can be written beside table.csv. Combine them with `|`. */
typedef enum gridcert_table_format {
    GRIDCERT_TABLE_JSON = 1,         /**< table.json */
    GRIDCERT_TABLE_MARKDOWN = 2,     /**< table.md */
    GRIDCERT_TABLE_BFILE = 4,        /**< bfile.txt: the squares, for the OEIS. */
    GRIDCERT_TABLE_ANTIDIAGONALS = 8 /**< bfile-antidiagonals.txt: every board, for the OEIS. */
} gridcert_table_format;

/** Both ends are included. */
typedef struct gridcert_range {
    int64_t first, last;
} gridcert_range;

typedef struct gridcert_table_spec {
    gridcert_range length, height;
    int run;               /**< This many Xs in a line are forbidden; 0 is 3. */
    int64_t shard, shards; /**< Make only part `shard` of `shards`, from 1. Both 0 is the whole. */
    unsigned formats;      /**< A set of gridcert_table_format. */
    double board_time_limit; /**< Seconds for each board; 0 is no limit. */
} gridcert_table_spec;

typedef struct gridcert_table_summary {
    bool written;     /**< Whether table.csv was written. If not, the counts are 0. */
    size_t rows;      /**< Of table.csv, without its header. */
    size_t undecided; /**< Rows that hold only bounds. */
    size_t boards;    /**< Certificates: the rows l,h and h,l share one. */
    size_t reused;    /**< Optimal certificates that the folder already held. */
} gridcert_table_summary;

/** Reads "A..B", or "A" for A..A. The ends lie from 1 to 2,147,483,647. */
GRIDCERT_API gridcert_status gridcert_range_parse(const char *text, gridcert_range *range,
                                                  gridcert_error *error);

/** Reads "I/N" into `spec->shard` and `spec->shards`. */
GRIDCERT_API gridcert_status gridcert_table_shard_parse(const char *text, gridcert_table_spec *spec,
                                                        gridcert_error *error);

/** Reads a list such as "json,markdown,bfile,bfile-antidiagonals". */
GRIDCERT_API gridcert_status gridcert_table_formats_parse(const char *text, unsigned *formats,
                                                          gridcert_error *error);

/** Proves every board of `spec`, and writes the certificates and table.csv into `folder`.
 *
 *  Certificates that the folder holds are checked again and kept, so a call that was cut short in
 *  any way is resumed by repeating it. While another call works in the folder, this one waits.
 *  A folder that holds a table of another run length or method is GRIDCERT_BAD_INPUT.
 *
 *  GRIDCERT_UNDECIDED: some rows hold only bounds; or the call was cancelled, and then table.csv is
 *  not written. Once the time limit has passed, the remaining boards get quick bounds.
 *  `summary` may be NULL. */
GRIDCERT_API gridcert_status gridcert_table_make(const gridcert_table_spec *spec,
                                                 const char *folder,
                                                 const gridcert_options *options,
                                                 gridcert_table_summary *summary,
                                                 gridcert_error *error);

/** Joins the finished tables or shards in `sources` into `folder`, which may be one of them.
 *  The result spans all their ranges. Each certificate is checked, and each row against it.
 *
 *  GRIDCERT_WRONG: a board is in no source, the sources conflict, or one of them is false.
 *  GRIDCERT_UNDECIDED: as for gridcert_table_make. `summary` may be NULL. */
GRIDCERT_API gridcert_status gridcert_table_merge(const char *const *sources, size_t count,
                                                  const char *folder, unsigned formats,
                                                  const gridcert_options *options,
                                                  gridcert_table_summary *summary,
                                                  gridcert_error *error);

#endif

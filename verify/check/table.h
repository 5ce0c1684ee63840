/* A table of values, as gridcert writes it or a spreadsheet saves it again. */
#ifndef CHECK_TABLE_H
#define CHECK_TABLE_H

#include "command.h"
#include "core.h"

typedef enum check_column {
    COLUMN_LENGTH,
    COLUMN_HEIGHT,
    COLUMN_RUN,
    COLUMN_VALUE,
    COLUMN_STATUS,
    COLUMN_LOWER,
    COLUMN_UPPER,
    COLUMN_METHOD,
    COLUMN_CERTIFICATE,
    COLUMN_WRAP, /**< This and the next may be missing. */
    COLUMN_COUNT,
    CHECK_COLUMNS
} check_column;

extern const char *const check_column_titles[CHECK_COLUMNS];

/** The words of the `wrap` column, by check_wrap. */
extern const char *const check_wrap_words[CHECK_WRAP_BOTH + 1];

typedef struct check_row {
    size_t line;
    const char *cells[CHECK_COLUMNS]; /**< Without quotes and outer space; empty if missing. */
    int64_t length, height, run;      /**< Those cells as numbers; `run` is 0 if it is empty. */
} check_row;

typedef struct check_rows {
    check_row *items;
    int64_t count;
    bool has_counts; /**< Whether there is a `count` column. */
} check_rows;

/** Reads the whole text as CSV, and sets each row's `line` and `cells`. It rejects whatever other
 *  readers of CSV might cut into other cells. */
check_rows check_read_csv(checker *self);

/** The files that a table's rows name. */
typedef struct check_table_files {
    /** Checks one, and lends its report until the next call. */
    check_outcome (*check)(void *context, const char *name, const check_report **report);
    /** The value that the theorem of that report gives a board; negative if it gives none. */
    int64_t (*value)(void *context, const check_report *theorem, int64_t length, int64_t height);
} check_table_files;

/** Checks every row of the table in `request` against its certificate. The report's `lower`
 *  counts the settled rows, and its `upper` all rows. */
check_verdict check_table_rows(const check_request *request, const check_table_files *files,
                               check_report *report);

/** What the `method` column calls a proof rule: trivial, dp, sat, ilp or theorem. */
const char *check_method_of(const char *proof);

#endif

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
    COLUMN_WRAP, /**< This and those after it may be missing. */
    COLUMN_COUNT,
    COLUMN_GOAL,
    COLUMN_GRID, /**< This and the next are read only beside a goal. */
    COLUMN_OUTLINE,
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

#endif

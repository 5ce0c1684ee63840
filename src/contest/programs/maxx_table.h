/* A Max-X puzzle, and a table of its answers. */
#ifndef MAXX_TABLE_H
#define MAXX_TABLE_H

#include <stdbool.h>
#ifndef MAXX_PLAIN
#include <limits.h>

/* A general rule may also have the mark `_` for an empty cell, statements, and any goal. The table
 * then holds the Xs of an optimal board, whether or not they are the most. */

enum { MAXX_GENERAL_SIDE = 100, MAXX_MOST_STEPS = 12 };

/** As a number of Xs, and as a value: no board is legal. */
enum { MAXX_NO_BOARD = -1 };
#define MAXX_NO_VALUE LLONG_MIN

/** `number`, or `number` / `parts` of the cells in sight if `parts` is not 0. -1 is no limit. */
struct maxx_amount {
    int number, parts;
};

/** Each subject must see from `least` to `most` objects; or must not, if it `is_negated`. */
struct maxx_statement {
    const char *text;
    const char *subject, *object; /**< What they may hold: `X`, `.`, or `#` for no cell. */
    struct maxx_amount least, most;
    bool is_negated, slides;
    int margin; /**< How far from the board a subject may be. */
    int step_count, down[MAXX_MOST_STEPS], right[MAXX_MOST_STEPS];
};

/** A place that breaks a statement, with the objects that it sees and all the cells. */
struct maxx_breach {
    const char *statement;
    long long row, column, count, in_sight;
};
#endif

/** A mark is `X`, `*` or `+`, and is placed from an `X` or `+` of its pattern. */
struct maxx_mark {
    int down, right;
    char kind;
    bool ends_pattern;
};

struct maxx_puzzle {
    const struct maxx_mark *marks;
    int mark_count;
    bool wraps_length, wraps_height;
    bool counts_blanks; /**< The answer is the number of empty cells, not of Xs. */
    bool wants_board;
#ifndef MAXX_PLAIN
    bool is_general; /**< If not, the rest is not read. */
    const struct maxx_statement *statements;
    int statement_count;
    int per_x, per_empty; /**< What a cell adds to the value. */
    bool favours_blanks;  /**< The fewer Xs, the better. */
#endif
};
#ifndef MAXX_PLAIN

static inline long long maxx_value(const struct maxx_puzzle *puzzle, long long cells,
                                   long long xs) {
    if (xs == MAXX_NO_BOARD) return MAXX_NO_VALUE;
    return puzzle->per_x * xs + puzzle->per_empty * (cells - xs);
}

/** Whether the value is other than the number of Xs, or that of empty cells. */
static inline bool maxx_counts_points(const struct maxx_puzzle *puzzle) {
    return puzzle->is_general && !puzzle->counts_blanks &&
           (puzzle->per_x != 1 || puzzle->per_empty);
}
#endif

/** The boards of one height, with entries from `first` on for each length from that height up to
 *  `from + period - 1`. A longer one grows from these by whole periods, unless `period` is 0. */
struct maxx_strip {
    int from, period, first;
};

/** Boards lower than `wide` are strips. Any other grows in both directions from one of `period`
 *  by `period` entries, which come from `first` on, unless `period` is 0. */
struct maxx_index {
    int wide, period, first;
    const struct maxx_strip *strips; /**< By height. */
};

/** With i more periods of length and j of height: value + i longer + j higher + i j both. */
struct maxx_growth {
    int value, longer, higher, both;
};

/** An optimal board. The period of columns from `column` may be repeated, and so may that of rows
 *  from `row`. */
struct maxx_drawing {
    int column, row;
    const char *cells; /**< Row by row, four to a letter: `a` plus a bit for each X. */
};

enum { MAXX_CELLS_PER_LETTER = 4 };

/** The boards whose length is at least their height. */
struct maxx_half {
    struct maxx_index growth_index;
    const struct maxx_growth *growths;
    struct maxx_index drawing_index;
    const struct maxx_drawing *drawings;
};

struct maxx_table {
    const struct maxx_puzzle *puzzle;
    const struct maxx_half *lying;
    const struct maxx_half *standing; /**< The other boards, transposed. It may be `lying`. */
    int least_side, max_side;
};

#endif

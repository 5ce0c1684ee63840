/* A Max-X puzzle, and a table of its answers. */
#ifndef MAXX_TABLE_H
#define MAXX_TABLE_H

#include <stdbool.h>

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
};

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

/* A brute force for the whole rule language, written from docs/rules.md. It includes no header of
 * the product and calls none of its code. */
#ifndef TEST_ORACLE_H
#define TEST_ORACLE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    ORACLE_CELLS = 16,
    ORACLE_SIDE = 16,
    ORACLE_ITEMS = 12,
    ORACLE_WORD = 48,
    ORACLE_CHARACTERS = 128
};

#define ORACLE_NONE INT64_MIN

/** Rows of marks. On hexagons they are sheared as a board's cells are. */
typedef struct oracle_pattern {
    int rows, columns;
    char marks[ORACLE_SIDE][ORACLE_SIDE + 1];
} oracle_pattern;

/** The words of a statement. */
typedef struct oracle_statement {
    char subject[ORACLE_WORD], count[ORACLE_WORD], object[ORACLE_WORD], move[ORACLE_WORD];
    bool is_negated;
} oracle_statement;

typedef struct oracle_puzzle {
    bool is_hex, is_fewest, wraps_length, wraps_height;
    int64_t factors[ORACLE_CHARACTERS]; /**< By letter; and that of an empty cell at `.`. */
    char pieces[ORACLE_WORD];           /**< With the tiles' letters, they are fewer than 16. */
    const char *turn;                   /**< "all", "rotate" or "none". */
    int pattern_count, tile_count, statement_count, length, height;
    oracle_pattern patterns[ORACLE_ITEMS], tiles[ORACLE_ITEMS];
    oracle_statement statements[ORACLE_ITEMS];
    char cells[ORACLE_SIDE][ORACLE_SIDE +
                            1]; /**< From `.#_` and the pieces; at most ORACLE_CELLS are not `#`. */
} oracle_puzzle;

typedef struct oracle_answer {
    int64_t value; /**< ORACLE_NONE if no board is legal. */
    int64_t boards;
    /** Up to the turns that keep the cells. It means something only if they keep the rule too, and
     * nothing wraps. */
    int64_t classes;
    bool matches_as_drawn; /**< Whether the fixed cells alone match a pattern. */
} oracle_answer;

oracle_answer oracle_solve(const oracle_puzzle *puzzle);

/** Whether its boards are few enough to try at once. */
bool oracle_is_quick(const oracle_puzzle *puzzle);

/** The value of a board, whose rows of letters, `.` and `#` follow each other; ORACLE_NONE if it is
 * illegal. `tiles` has a number for each cell of a tile, and is NULL if the puzzle has none. */
int64_t oracle_score(const oracle_puzzle *puzzle, const char *board, const int64_t *tiles);

/** Reads the rule as the checker reports that of a `puzzle`. False if it is too large. */
bool oracle_read_rule(oracle_puzzle *puzzle, const char *text);

#endif

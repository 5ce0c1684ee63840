/* Puzzles, and placements on them. Neither changes once it is made, so threads may
 * share them. A function that makes one sets it to NULL on failure. */
#ifndef GRIDCERT_BOARD_H
#define GRIDCERT_BOARD_H

#include <gridcert/grid.h>
#include <gridcert/options.h>
#include <gridcert/rule.h>

#include <stdbool.h>
#include <stdio.h>

enum {
    GRIDCERT_MAX_SIDE = 2147483647,
    GRIDCERT_MIN_RUN = 2,
    GRIDCERT_DEFAULT_RUN = 3,
    GRIDCERT_MAX_RUN = 64,
    GRIDCERT_GOAL_SIZE = 384,
    GRIDCERT_STATEMENT_SIZE = 144,
    GRIDCERT_MAX_TRIANGLE = 4096, /**< That has cells in memory, and can be searched. */
    GRIDCERT_MAX_HEXAGON = 2048,
    GRIDCERT_MAX_CELLS = 1 << 24, /**< Of a shape's bounding box, and of a placement. */
    /** Of a model. With several pieces or tiles, it also bounds the cells times the ways to fill
       one. */
    GRIDCERT_MAX_VARIABLES = 1 << 23,
    /** Of the sizes of the coefficients in one statement of a model, and of a puzzle's worths. */
    GRIDCERT_MAX_SUM = 500000000,
    GRIDCERT_MAX_SVG_CELLS = 1000 * 1000 /**< Of a picture. */
};

/** In place of a value or a bound: no legal board is known, or on the side of the proof, none
 * exists. */
#define GRIDCERT_NO_VALUE INT64_MIN

typedef enum gridcert_outline {
    GRIDCERT_RECTANGLE, /**< On hexagons, a parallelogram. */
    GRIDCERT_SHAPE,
    GRIDCERT_TRIANGLE, /**< Row r has the columns 0 to r. */
    GRIDCERT_HEXAGON,  /**< Row r has the columns that differ from r by less than the side. */
    GRIDCERT_MODEL     /**< One row, with a cell for each variable. An X is a 1. */
} gridcert_outline;

/** A rectangle or a shape, with its rule and its wrap; or a model. */
typedef struct gridcert_board gridcert_board;

/** Rows of `X` or another letter, `.` for an empty cell and `#` for no cell. */
typedef struct gridcert_placement gridcert_placement;

/** `length` columns by `height` rows, in time and memory that do not depend on them. The board
 *  keeps a copy of `rule`. */
GRIDCERT_API gridcert_status gridcert_board_new(int64_t length, int64_t height,
                                                const gridcert_rule *rule, gridcert_wrap wrap,
                                                gridcert_board **board, gridcert_error *error);

/** The same for a shape, one row a line: `.` a free cell, `#` no cell, a piece's letter for a cell
 * that must hold it, `_` one that must stay empty. GRIDCERT_BAD_INPUT if those already match a
 * pattern. A shape that is a full rectangle of free cells gives that rectangle. `name` is for
 * messages.
 *
 * Under a hexagonal rule, cells stand two characters apart, each row is shifted by one, and blanks
 * are no cell. Such a shape may wrap only if it is a whole parallelogram. */
GRIDCERT_API gridcert_status gridcert_board_parse_shape(const char *text, size_t size,
                                                        const char *name, const gridcert_rule *rule,
                                                        gridcert_wrap wrap, gridcert_board **board,
                                                        gridcert_error *error);

/** The same from a file, within the limits of `options`; "-" is stdin. */
GRIDCERT_API gridcert_status gridcert_board_load_shape(const char *path, const gridcert_rule *rule,
                                                       gridcert_wrap wrap,
                                                       const gridcert_options *options,
                                                       gridcert_board **board,
                                                       gridcert_error *error);

/** The same for the cells of a drawing, all of them free. A drawing of squares that has `#` and no
 * mark, though it could hold one, is GRIDCERT_BAD_INPUT. */
GRIDCERT_API gridcert_status gridcert_board_under(const gridcert_placement *drawing,
                                                  const gridcert_rule *rule, gridcert_wrap wrap,
                                                  const gridcert_options *options,
                                                  gridcert_board **board, gridcert_error *error);

/** A triangle or a hexagon of hexagonal cells. That makes a rule's names and statements hexagonal;
 * one that is drawn or stated for squares is GRIDCERT_BAD_INPUT. A triangle may go to
 * GRIDCERT_MAX_SIDE, but past GRIDCERT_MAX_TRIANGLE it is GRIDCERT_BAD_INPUT for all that a theorem
 * does not answer. */
GRIDCERT_API gridcert_status gridcert_board_hexagonal(gridcert_outline outline, int64_t side,
                                                      const gridcert_rule *rule,
                                                      gridcert_board **board,
                                                      gridcert_error *error);

/** A model: linear constraints on 0/1 variables, in the OPB format. `name` is for messages. */
GRIDCERT_API gridcert_status gridcert_board_parse_model(const char *text, size_t size,
                                                        const char *name, gridcert_board **board,
                                                        gridcert_error *error);

/** The same from a file, within the limits of `options`; "-" is stdin. */
GRIDCERT_API gridcert_status gridcert_board_load_model(const char *path,
                                                       const gridcert_options *options,
                                                       gridcert_board **board,
                                                       gridcert_error *error);

/** The name of the variable in a column of a model, which owns it; NULL if there is none. */
GRIDCERT_API const char *gridcert_board_variable(const gridcert_board *board, int64_t variable);

/** gridcert_board_new for the rule of a run and no wrap. */
GRIDCERT_API gridcert_status gridcert_board_rectangle(int64_t length, int64_t height, int run,
                                                      gridcert_board **board,
                                                      gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_board_free(gridcert_board *board);

GRIDCERT_API int64_t gridcert_board_length(const gridcert_board *board);
GRIDCERT_API int64_t gridcert_board_height(const gridcert_board *board);

typedef struct gridcert_board_facts {
    const gridcert_rule *rule; /**< The board owns it. */
    int run;           /**< K if the rule is a run of K, however it was written; or else 0. */
    size_t patterns;   /**< Of the rule, once they are turned. */
    size_t statements; /**< Of a model, its constraints. */
    size_t tiles;      /**< Once they are turned. */
    gridcert_lattice lattice;
    char goal[GRIDCERT_GOAL_SIZE]; /**< Such as "most X" or "most 2 X + -1 empty". A model's is
                                      "min", "max" or "". */
    bool is_fewest;
    bool is_lettered; /**< Whether it is a model, or has a tile or a piece other than X. */
    bool counts_xs;   /**< Whether it is not, and the value is the number of Xs. */
    /** False for the most Xs, on squares, under patterns of `X`, `*` and `+` alone. */
    bool is_general;
    gridcert_wrap wrap;
    gridcert_outline outline;
    int64_t side;  /**< Of a triangle or a hexagon; or else 0. */
    int64_t cells; /**< Required Xs among them. Less the most Xs, this is the fewest blanks. */
} gridcert_board_facts;

/** Time is linear in the cells of a shape. */
GRIDCERT_API gridcert_board_facts gridcert_board_describe(const gridcert_board *board);

/** A size in any form that people or spreadsheets write: `4 4`, `4x4`, `4;4`, `"4.0","4.0",`. */
GRIDCERT_API gridcert_status gridcert_size_parse(const char *text, int64_t *length, int64_t *height,
                                                 gridcert_error *error);

/** Any status but GRIDCERT_OK ends the reading, and is returned. */
typedef gridcert_status gridcert_size_handler(void *context, int64_t length, int64_t height,
                                              gridcert_error *error);

/** Calls `handler` for each line's size as soon as it arrives; no size at all is bad input. Lines
 *  with no digit before the first size are a header, which may put the height first. After a header
 *  that is not understood, a size is bad input if its order matters under `rule` and `wrap`.
 *  `answers`, which may be NULL, is flushed before each wait on a pipe or a terminal. */
GRIDCERT_API gridcert_status gridcert_read_sizes(FILE *stream, const char *name,
                                                 const gridcert_rule *rule, gridcert_wrap wrap,
                                                 FILE *answers, gridcert_size_handler *handler,
                                                 void *context, gridcert_error *error);

/** A drawing in the form of a shape, which need not be legal. A mark may also be `1`, `*` or any
 *  letter, and an empty cell `-`, `_` or `0`, if each is written one way throughout. On squares it
 *  may be Life's RLE or plaintext. Under several pieces or tiles, the marks are their letters, and
 *  the cells of one tile have one number after theirs, as in `D1 D1`. A model takes none.
 *
 *  If `board` is given, the drawing is on its lattice and is laid on it: hexagons must be just its
 *  cells, and one of Life's patterns gets empty cells at the right and the bottom. Or else it is on
 *  the lattice of `rule`; or if both are NULL, on squares. */
GRIDCERT_API gridcert_status gridcert_placement_parse(const char *text, size_t size,
                                                      const char *name, const gridcert_rule *rule,
                                                      const gridcert_board *board,
                                                      gridcert_placement **placement,
                                                      gridcert_error *error);

/** The same from a file, within the limits of `options`; "-" is stdin. */
GRIDCERT_API gridcert_status gridcert_placement_load(const char *path, const gridcert_rule *rule,
                                                     const gridcert_board *board,
                                                     const gridcert_options *options,
                                                     gridcert_placement **placement,
                                                     gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_placement_free(gridcert_placement *placement);

GRIDCERT_API int64_t gridcert_placement_length(const gridcert_placement *placement);
GRIDCERT_API int64_t gridcert_placement_height(const gridcert_placement *placement);

/** The number of Xs, or of all pieces and tiles. Time is linear in the cells. */
GRIDCERT_API int64_t gridcert_placement_count(const gridcert_placement *placement);

/** The cells of a row, with no terminator. The placement owns them. */
GRIDCERT_API const char *gridcert_placement_row(const gridcert_placement *placement, int64_t row);

/** The number of the tile that covers a cell, from 1 in reading order; or 0. */
GRIDCERT_API int64_t gridcert_placement_tile(const gridcert_placement *placement, int64_t row,
                                             int64_t column);

/** What the goal gives a placement that fits the board, legal or not. It takes linear time. */
GRIDCERT_API int64_t gridcert_placement_value(const gridcert_placement *placement,
                                              const gridcert_board *board);

/** Part of a board. Rows and columns count from 0. */
typedef struct gridcert_window {
    int64_t row, column, rows, columns;
} gridcert_window;

/** The cells that a copy of a pattern asks about, in reading order. */
typedef struct gridcert_set {
    int size;
    gridcert_position cells[GRIDCERT_MAX_PATTERN_MARKS];
} gridcert_set;

/** A place at which a statement fails. */
typedef struct gridcert_breach {
    char statement[GRIDCERT_STATEMENT_SIZE]; /**< As a line of a rule file; empty if none fails. */
    size_t number;                           /**< Its place among the rule's statements, from 0. */
    gridcert_position at;                    /**< For `outside`, a hole or a place off the board. */
    int64_t count, in_sight;                 /**< The objects that it sees, and all the cells. */
} gridcert_breach;

/** The cells of a run: cell k is at (start.row + k * down, start.column + k * right). */
typedef struct gridcert_run {
    gridcert_position start;
    int down, right;
    int length;
} gridcert_run;

#endif

/* A puzzle, and a way of placing pieces on one. */
#ifndef GC_BOARD_H
#define GC_BOARD_H

#include "models/puzzle/rule.h"

#include <stdbool.h>
#include <stdint.h>

/** As a number of Xs: no legal placement is known; and as a bound, none exists. */
enum { GC_NO_BOARD = -1 };

/** The Xs of two things together. */
static inline int64_t gc_plus(int64_t a, int64_t b) {
    return a < 0 || b < 0 ? GC_NO_BOARD : a + b;
}

/** The sides of a rectangle. A set of them is their sum. */
enum { GC_TOP = 1, GC_BOTTOM = 2, GC_LEFT = 4, GC_RIGHT = 8, GC_ALL_SIDES = 15 };

typedef struct gridcert_board {
    int64_t length, height; /**< Columns and rows. */
    /** A board from the public API owns its rule and its cells; any other borrows them. */
    const gridcert_rule *rule;
    /** NULL for a rectangle, of any size, and for a giant triangle. For a shape, its cells row by
     * row, short rows padded with GC_HOLE; a letter is a cell that must hold that piece, and
     * GC_KEPT_EMPTY one that must not. */
    char *cells;
    gridcert_wrap wrap;
    /** GRIDCERT_TRIANGLE or GRIDCERT_HEXAGON if it was made as one; or else 0. */
    gridcert_outline hexagonal;
    /** Set on the board that the engines get in place of a user's; see models/puzzle/normal.h. */
    const struct gc_normal *stands_for;
    struct gc_model *model; /**< Set on a user's model, whose board owns it. */
    /** A set of sides, past which it may go on as part of a larger board. Only a system heeds it.
     */
    unsigned open_sides;
} gridcert_board;

/** A plane board on which a run of `run` Xs is forbidden. `cells` may be NULL. */
#define GC_RUN_BOARD(length, height, run, cells)                                                   \
    ((gridcert_board){(length), (height), gc_run_rule(run), (cells), .wrap = GRIDCERT_WRAP_NONE})

/** Whether this is a rectangle of the plane, with no hole or required X. */
static inline bool gc_is_plain(const gridcert_board *board) {
    return !board->cells && !board->hexagonal && board->wrap == GRIDCERT_WRAP_NONE;
}

/** Whether it is past GRIDCERT_MAX_TRIANGLE. Only a theorem answers for such a board. */
static inline bool gc_is_giant_triangle(const gridcert_board *board) {
    return board->hexagonal && board->length > GRIDCERT_MAX_TRIANGLE;
}

/** GRIDCERT_BAD_INPUT if it is. */
gridcert_status gc_check_has_cells(const gridcert_board *board, gridcert_error *error);

/** The cells of its bounding box. */
static inline int64_t gc_area(const gridcert_board *board) {
    return board->length * board->height;
}

static inline int64_t gc_shorter_side(const gridcert_board *board) {
    return board->length < board->height ? board->length : board->height;
}

static inline int64_t gc_longer_side(const gridcert_board *board) {
    return board->length < board->height ? board->height : board->length;
}

/** One allocation, released by free. */
typedef struct gridcert_placement {
    int64_t length, height;
    int32_t *tiles; /**< By cell: its tile's number, from 1 in reading order; or 0. NULL under a
                       rule with no tile. */
    char cells[];   /**< A letter, GC_FREE or GC_HOLE, row by row. */
} gridcert_placement;

/** The cell at a position; GC_HOLE off the board. */
static inline char gc_board_cell(const gridcert_board *board, int64_t row, int64_t column) {
    if (row < 0 || column < 0 || row >= board->height || column >= board->length) return GC_HOLE;
    if (!board->cells) return board->hexagonal && column > row ? GC_HOLE : GC_FREE;
    return board->cells[row * board->length + column];
}

/** The flat index of the cell at a position, which wraps as the board does; -1 if there is none. */
static inline int64_t gc_cell_at(const gridcert_board *board, int64_t row, int64_t column) {
    if (board->wrap & GRIDCERT_WRAP_HEIGHT && (row < 0 || row >= board->height))
        row = (row % board->height + board->height) % board->height;
    if (board->wrap & GRIDCERT_WRAP_LENGTH && (column < 0 || column >= board->length))
        column = (column % board->length + board->length) % board->length;
    return gc_board_cell(board, row, column) == GC_HOLE ? -1 : row * board->length + column;
}

static inline gridcert_outline gc_outline(const gridcert_board *board) {
    if (board->model) return GRIDCERT_MODEL;
    return board->hexagonal ? board->hexagonal : board->cells ? GRIDCERT_SHAPE : GRIDCERT_RECTANGLE;
}

/** gridcert_board_parse_shape for rows as `cells` has them, whatever the lattice. */
gridcert_status gc_board_from_rows(const char *text, size_t size, const char *name,
                                   const gridcert_rule *rule, gridcert_wrap wrap,
                                   gridcert_board **board, gridcert_error *error);

/** A small rectangle that has each kind of constraint that this one has, unless the rule has a
 * slider. */
gridcert_board gc_cut_down(const gridcert_board *rectangle);

/** GRIDCERT_BAD_INPUT unless the goal's values on the board fit in 63 bits, and its model within
 * the limits. */
gridcert_status gc_check_values_fit(const gridcert_board *board, gridcert_error *error);

/** One of empty cells, perhaps with `tiles`; or NULL if there is no memory. */
gridcert_placement *gc_placement_blank(int64_t length, int64_t height, bool has_tiles);

/** The placement that holds the required Xs alone, or NULL if there is no memory for it. */
gridcert_placement *gc_placement_new(const gridcert_board *board);

/** NULL if there is no memory. */
gridcert_placement *gc_placement_copy(const gridcert_placement *placement);

/** Numbers its tiles, which have numbers up to `most`, from 1 in reading order. False if there is
 * no memory. */
bool gc_renumber_tiles(gridcert_placement *placement, int64_t most);

/** Its Xs. */
int64_t gc_placement_count(const gridcert_placement *placement);

/** GRIDCERT_BAD_INPUT, naming a cell, unless it has the board's size, holes and fixed cells. */
gridcert_status gc_placement_check_fit(const gridcert_placement *placement,
                                       const gridcert_board *board, gridcert_error *error);

#endif

/* Statements, `each SUBJECT sees COUNT OBJECT by MOVE`, and goals. */
#ifndef GC_STATEMENT_H
#define GC_STATEMENT_H

#include "models/puzzle/lattice.h"

#include <gridcert/board.h>

#include <string.h>

/** What is at a place. A set of contents is their sum. */
enum { GC_HAS_EMPTY = 1, GC_HAS_X = 2, GC_NO_CELL = 4, GC_HAS_A = 8, GC_LETTERS = 'Z' - 'A' + 1 };

/** As a subject, or what a mark matches: a cell, whatever it holds. */
enum { GC_ANY_CELL = GC_HAS_EMPTY + GC_HAS_X };

/** The characters of a board's cells, besides the capital letters. */
enum { GC_FREE = '.', GC_HOLE = '#', GC_X = 'X', GC_KEPT_EMPTY = '_' };

static inline bool gc_is_letter(char cell) {
    return cell >= 'A' && cell <= 'Z';
}

/** Of a cell of a placement. */
static inline int gc_content_of(char cell) {
    if (!gc_is_letter(cell)) return cell == GC_HOLE ? GC_NO_CELL : GC_HAS_EMPTY;
    return cell == GC_X ? GC_HAS_X : GC_HAS_A << (cell - 'A');
}

/** The inverse, for a letter or an empty cell. */
static inline char gc_cell_of(int content) {
    if (content < GC_HAS_A) return content == GC_HAS_X ? GC_X : GC_FREE;
    return (char)('A' + __builtin_ctz((unsigned)content / GC_HAS_A));
}

enum { GC_SPELLED_SIZE = 4 * GC_LETTERS };

/** The letters in a set of contents, in order, with up to three characters `between` them. Returns
 * `text`. */
const char *gc_spell(int contents, const char *between, char text[GC_SPELLED_SIZE]);

/** The same set, with Xs and empty cells exchanged. */
static inline int gc_exchanged(int contents) {
    const int cell = contents & GC_ANY_CELL;
    return cell == GC_HAS_EMPTY || cell == GC_HAS_X ? contents ^ GC_ANY_CELL : contents;
}

enum { GC_MOST_STEPS = 12, GC_STATEMENT_SIZE = GRIDCERT_STATEMENT_SIZE, GC_OPEN_END = -1 };

/** An end of a count: `number`, or `number` / `parts` of the cells in sight if `parts` is not 0.
 * `number` is GC_OPEN_END if the count leaves it out. */
typedef struct gc_amount {
    int32_t number, parts;
} gc_amount;

typedef enum gc_move_kind {
    GC_MOVE_GRID,
    GC_MOVE_KING,
    GC_MOVE_KNIGHT,
    GC_MOVE_LEAPER,
    GC_MOVE_ROOK,
    GC_MOVE_BISHOP,
    GC_MOVE_QUEEN,
    GC_MOVE_RIDER,
    GC_MOVE_KINDS
} gc_move_kind;

/** It has no padding, so memcmp compares two. */
typedef struct gc_statement {
    int32_t subject, object; /**< Sets of contents; `outside` is GC_NO_CELL. */
    int32_t is_negated;
    gc_amount least, most;
    gc_move_kind move;
    int32_t legs[2]; /**< Of a leaper or a rider; or else 0. */
} gc_statement;

/** "grid" and so on; "leaper" and "rider" without their legs. */
const char *gc_move_name(gc_move_kind move);

bool gc_slides(const gc_statement *statement);

bool gc_has_hex_move(const gc_statement *statement);

typedef struct gc_steps {
    int count;
    int reach; /**< The most rows or columns of one. */
    /** Step 2k + 1 is the opposite of step 2k. The certificate format fixes the order. */
    gridcert_position offsets[GC_MOST_STEPS];
} gc_steps;

gc_steps gc_steps_of(const gc_statement *statement, gridcert_lattice lattice);

/** The numbers that a count names. There are none if `least` is above `most`. */
typedef struct gc_interval {
    int64_t least, most;
} gc_interval;

gc_interval gc_named_counts(const gc_statement *statement, int64_t in_sight);

static inline bool gc_is_subject(const gc_statement *statement, int content) {
    return statement->subject == GC_ANY_CELL ? content != GC_NO_CELL
                                             : content == statement->subject;
}

/** Whether a subject may see `count` objects among the cells in its sight. */
bool gc_allows(const gc_statement *statement, int64_t count, int64_t in_sight);

/** Whether it says just that no two cells of one content see each other. */
static inline bool gc_keeps_apart(const gc_statement *statement) {
    return statement->subject == statement->object && statement->subject != GC_ANY_CELL &&
           !statement->is_negated && statement->least.number <= 0 && statement->most.number == 0;
}

/** As a line of a rule file, which is also its form in a certificate. Returns `text`. */
const char *gc_statement_text(const gc_statement *statement, char text[GC_STATEMENT_SIZE]);

typedef struct gc_goal {
    bool is_fewest;
    int32_t per_x, per_empty;      /**< What it gives a cell. */
    int32_t per_other[GC_LETTERS]; /**< The same for each other letter's piece or tile. */
    char idle; /**< The letter that its text names if it counts nothing; 0 for X. */
} gc_goal;

/** Of a letter, or of GC_FREE. */
int32_t gc_factor(const gc_goal *goal, char cell);
void gc_set_factor(gc_goal *goal, char cell, int32_t factor);

/** The letters whose factor is not 0. */
int gc_counted_letters(const gc_goal *goal);

#define GC_MOST_X ((gc_goal){.per_x = 1})

static inline bool gc_goals_equal(gc_goal a, gc_goal b) {
    return a.is_fewest == b.is_fewest && a.per_x == b.per_x && a.per_empty == b.per_empty &&
           memcmp(a.per_other, b.per_other, sizeof a.per_other) == 0;
}

/* These two are for the piece X alone. */

/** Whether every board of one size has the same value. */
static inline bool gc_is_flat(gc_goal goal) {
    return goal.per_x == goal.per_empty;
}

/** The value of a board of so many cells and Xs. */
static inline int64_t gc_goal_value(gc_goal goal, int64_t cells, int64_t xs) {
    return goal.per_x * xs + goal.per_empty * (cells - xs);
}

/** Likewise as a line. */
const char *gc_goal_text(gc_goal goal, char text[GRIDCERT_GOAL_SIZE]);

#endif

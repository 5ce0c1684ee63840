/* All that code outside this folder may use of the checker. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { CHECK_TEXT_SIZE = 512, CHECK_HASH_SIZE = 65, CHECK_LATEST_VERSION = 3 };

/** In place of a value: no board is known, or on the side of the proof, none is legal. */
#define CHECK_NO_VALUE INT64_MIN

#define CHECK_DEFAULT_WORK UINT64_C(600000000000)
#define CHECK_DEFAULT_MEMORY (UINT64_C(4096) << 20)

typedef enum check_verdict {
    CHECK_REJECTED,  /**< The certificate does not prove its claim. */
    CHECK_VERIFIED,  /**< The whole claim is proven. */
    CHECK_STOPPED,   /**< A limit or `stop` came first; nothing is proven. */
    CHECK_NO_MEMORY, /**< The system refused memory; nothing is proven. */
    CHECK_OTHER_RULE /**< The request did not want the proof, which was not read. */
} check_verdict;

/** Which opposite edges of a board are joined. */
typedef enum check_wrap {
    CHECK_WRAP_NONE = 0,
    CHECK_WRAP_LENGTH = 1, /**< The last column is next to the first. */
    CHECK_WRAP_HEIGHT = 2, /**< The last row is next to the first. */
    CHECK_WRAP_BOTH = 3
} check_wrap;

typedef enum check_outline {
    CHECK_RECTANGLE,
    CHECK_SHAPE,
    CHECK_TRIANGLE, /**< Its side is its length. */
    CHECK_HEXAGON,  /**< Its length is twice its side, less 1. */
    CHECK_MODEL     /**< No board. Its length is its variables. */
} check_outline;

/** What a verified theorem says. One allocation, released by free. */
typedef struct check_theorem check_theorem;

struct check_report;

typedef struct check_request {
    const char *text; /**< The certificate; it needs no terminator. */
    size_t size;
    /** The text of an OPB file, which the claim must then be about. May be NULL. */
    const char *model;
    size_t model_size;
    /** Gives the verified theorem with this SHA-256, or NULL. May itself be NULL. */
    const check_theorem *(*find_theorem)(void *context, const char *hash);
    bool (*stop)(void *context); /**< Polled during long checks. May be NULL. */
    void *context;
    uint64_t work_limit;   /**< In the units of check_spend; 0 is the default. */
    uint64_t memory_limit; /**< Bytes; 0 is the default. */
    FILE *comments;        /**< Gets the `c` lines of a verified claim. May be NULL. */
    /** If given, a theorem, or a claim with a proof by any other rule, ends as CHECK_OTHER_RULE. */
    const char *only_rule;
    /** Is shown a board's claim, and a shape's cells, before anything is proven. False ends the
     *  check as CHECK_OTHER_RULE, and so does a theorem. May be NULL. */
    bool (*wants)(void *context, const struct check_report *claim, const char *cells);
    /** Is told of each case of a theorem that its bands or its ring leave open, and of the Xs that
     *  they allow there, before the theorem is rejected for that. May be NULL. */
    void (*falls_short)(void *context, int64_t length, int64_t height, int64_t most);
    void *wants_context;                   /**< For both. */
    const struct check_listener *listener; /**< Is shown the steps of a proof. May be NULL. */
} check_request;

/** Unless the verdict is CHECK_VERIFIED, only `text` and `lacked_memory` are set. */
typedef struct check_report {
    char text[CHECK_TEXT_SIZE]; /**< The claim if it is verified, or else why not. */
    int64_t length, height;
    int64_t run; /**< 0 if the claim spells out its patterns. */
    /** NULL for a run or a model. Else a line for each of a puzzle's lattice, goal, pieces if it
     * names them, tiles, patterns and statements, as in a certificate and with single spaces.
     * Claims with equal `run` and equal text here have the same rule. */
    char *rule;
    check_wrap wrap;
    check_outline outline;
    bool has_model;       /**< Whether it is a model, or a puzzle that is laid as one. */
    bool is_transposable; /**< Whether the claim also holds with length and height exchanged. */
    /** The optimum, in the goal's terms, lies between these; equal if it is claimed exactly. Either
     * may be CHECK_NO_VALUE, and both are if no board is legal. */
    int64_t lower, upper;
    char *count;    /**< The number of optimal boards in decimal; NULL if none is claimed. */
    int symmetries; /**< The turns that keep the puzzle; 0 if no number of them is claimed. */
    /** The classes of those boards under them, in the block of `count`; or NULL. */
    const char *classes;
    const char
        *proof; /**< The first proof rule but `rectangle` and `patterns`; NULL for a theorem. */
    char cited[CHECK_HASH_SIZE]; /**< The SHA-256 of the theorem that it cites; or empty. */
    check_theorem *theorem;      /**< Set if the certificate is a verified theorem. */
    bool lacked_memory;          /**< Whether it was the memory limit that gave CHECK_STOPPED. */
} check_report;

/** CHECK_VERIFIED proves an optimum only if `report->lower == report->upper`. The caller releases
 *  the report. */
check_verdict check_certificate(const check_request *request, check_report *report);

/** Puts `?` for each byte that is not printable ASCII, so that text from a file, or its name,
 *  cannot write on a terminal or forge a line. */
void check_make_printable(char *text);

/** Frees `rule`, `count` and `theorem`, and sets them to NULL. */
void check_report_release(check_report *report);

/* What a verified theorem says. */

/** A triangle has one seam, in place of that of the columns, and all three sides grow together. Its
 * `column_gain` is what the first period adds, and each adds `crossing_gain` more than the last. */
typedef struct check_stretch {
    int64_t length, height;
    const char *cells;                 /**< In the checker's memory. */
    int64_t column_at, row_at;         /**< Where the blocks that repeat begin. */
    int64_t column_period, row_period; /**< 0 for no seam. */
    /** The Xs of the whole, of each block, and of the cells that are in both blocks. */
    int64_t count, column_gain, row_gain, crossing_gain;
    bool is_triangle;
} check_stretch;

/** The sides of a rectangle. A set of them is their sum. */
enum { CHECK_TOP = 1, CHECK_BOTTOM = 2, CHECK_LEFT = 4, CHECK_RIGHT = 8, CHECK_ALL_SIDES = 15 };

typedef enum check_piece_kind {
    CHECK_PROVEN,
    CHECK_OF_STRIP,
    CHECK_OF_REGION,
    CHECK_CUT
} check_piece_kind;

/** No legal placement on `length` by `height` cells has more than `bound` Xs. */
typedef struct check_piece {
    int64_t length, height, bound;
    /** If `period` is not 0, that also holds with `period` more columns and `gain` more Xs, again
     *  and again; or with more rows, if `is_tall`. */
    int64_t period, gain;
    size_t proof_begin, proof_end; /**< Where its own proof stands in the text, if it has one. */
    check_piece_kind kind;
    bool is_tall;
    /** It also bounds such a rectangle in a larger board, if these sides lie on the border. */
    unsigned borders;
} check_piece;

enum {
    CHECK_THEOREM_WIDTHS = 128, /* the widths that have cases are below this */
    CHECK_NO_BOARD = -1,        /* the maximum where no placement is legal */
    CHECK_NOT_COVERED = -2
};

/** An optimal board of one size, and of those that whole steps make from it. */
typedef struct check_case {
    int64_t length, height;
    int64_t longer, higher;      /**< The steps, in columns and in rows; 0 for none. */
    check_stretch board;         /**< All zeros if no placement is legal. Its `cells` are NULL... */
    size_t cells;                /**< ...for they stand at this offset in the theorem. */
    int64_t cut_column, cut_row; /**< Where a dissection puts the slabs of each step. */
} check_case;

/** The boards of one height, or of one length if `is_tall`. Their other side is their extent. There
 *  is a case for each extent from `first` to below `from + period`; those from `from` have steps.
 */
typedef struct check_width {
    int64_t width, first, from;
    int64_t period; /**< 0 if the theorem has no cases of this width. */
    int64_t first_case;
    bool is_tall;
} check_width;

/** A mark of the rule, and the number of its pattern. */
typedef struct check_rule_mark {
    int32_t pattern, row, column, kind;
} check_rule_mark;

/** Items that stand in the theorem's own block. */
typedef struct check_list {
    size_t offset;
    int64_t count;
} check_list;

/** One block, which holds no pointers. Its Xs, in numbers and in boards, are those of the normal
 * form. */
struct check_theorem {
    size_t size;
    /** The patterns that it is proven under: `run` as in check_rule, and `marks`. It has neither if
     * it is proven under a puzzle's own rule. */
    int64_t run;
    /** The goal gives a board `per_cell` for each cell, and `per_x` for each X. */
    int64_t per_cell, per_x;
    bool is_transposable;
    /** It covers the boards whose shorter side is from `least` to `most`; or if `has_one_height`,
     *  those whose height is `most`. Those from `first_open` to `last_open` are excepted. */
    bool has_one_height;
    int64_t least, most, first_open, last_open;
    bool has_triangles; /**< If so, they are its boards, and have the cases of the width 1. */
    /** If `period` is not 0, cases with both sides from `wide` on take that step both ways. If they
     * are `peeled`, the shorter side only ever takes it together with the longer. */
    bool is_peeled;
    int64_t wide, period;
    check_width widths[2][CHECK_THEOREM_WIDTHS]; /**< By `is_tall`, then by width. */
    check_list marks, cases, pieces;
    check_list puzzle; /**< A report's `rule` and its terminator, if it is about a puzzle. */
};

static inline const void *check_theorem_at(const check_theorem *theorem, size_t offset) {
    return (const char *)theorem + offset;
}

/** Whether it is about a puzzle's rectangles, and also about the patterns that it is proven under.
 */
static inline bool check_theorem_serves_patterns(const check_theorem *theorem) {
    return theorem->puzzle.count && theorem->marks.count && !theorem->has_triangles;
}

/** The case that reaches a size, or NULL. `is_turned` says whether it reaches the transpose. */
const check_case *check_theorem_case(const check_theorem *theorem, int64_t length, int64_t height,
                                     bool *is_turned);

/** The most Xs for a size; or CHECK_NO_BOARD or CHECK_NOT_COVERED, which are negative. A triangle's
 * side is both its length and its height. */
int64_t check_theorem_value(const check_theorem *theorem, int64_t length, int64_t height);

/** The goal's value there; CHECK_NO_VALUE in place of those two, or if it might not fit. */
int64_t check_theorem_goal(const check_theorem *theorem, int64_t length, int64_t height);

/* The steps of a SAT proof, for export. */

/** A rectangle on the board, in which no legal placement has more than `most` Xs. It may go on
 *  past an edge that wraps. */
typedef struct check_cut {
    int64_t row, column, length, height, most;
} check_cut;

/** Starts as all zeros. Literals lie between -variables and variables. */
typedef struct check_formula {
    int32_t *literals; /**< Clause after clause, each ended by 0. */
    int64_t *ends;     /**< Where the 0 of each clause stands. */
    int64_t variables, literal_count, clause_count;
} check_formula;

/** A formula that has no model if `most` bounds the Xs on a board, given the cuts. If the goal
 *  favours empty cells, they are the Xs here. */
typedef struct check_shown_step {
    int64_t length, height, run, most;
    check_wrap wrap;
    bool is_lemma;
    const char *cells; /**< Row by row, with `#` for a hole. They last until the next step. */
    const check_cut *cuts;
    int64_t cut_count;
    const check_formula *formula;
    int64_t leader_clauses; /**< So many of the last clauses hold only up to symmetry. */
} check_shown_step;

/** Is shown each step as it is read, which is before it is known to hold. */
typedef struct check_listener {
    void (*step)(void *context, const check_shown_step *step);
    void (*number)(void *context, int64_t number); /**< Each of the refutation that follows. */
    void *context;
} check_listener;

/* Tables. */

/** What became of one file, from best to worst. */
typedef enum check_outcome {
    OUTCOME_VERIFIED,
    OUTCOME_BOUNDS, /**< All is true, but not every maximum is settled. */
    OUTCOME_STOPPED,
    OUTCOME_REJECTED,
    OUTCOME_UNREADABLE,
    OUTCOME_FAILED
} check_outcome;

/** The files that a table's rows name. */
typedef struct check_table_files {
    /** Checks one, and lends its report until the next call. */
    check_outcome (*check)(void *context, const char *name, const check_report **report);
    /** The value that the theorem of that report gives a board, or CHECK_NO_VALUE. */
    int64_t (*value)(void *context, const check_report *theorem, int64_t length, int64_t height);
} check_table_files;

/** Checks every row of the table in `request` against its certificate. The report's `lower`
 *  counts the settled rows, and its `upper` all rows. */
check_verdict check_table_rows(const check_request *request, const check_table_files *files,
                               check_report *report);

/** What the `method` column calls a proof rule: trivial, dp, sat, ilp or theorem. */
const char *check_method_of(const char *proof);

#endif

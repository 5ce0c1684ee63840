/* What the proof rules share: rejection, bounded resources, the reader and the claim.
 *
 * A rejection leaves by longjmp, and memory belongs to the checker, which frees it all. So a rule
 * reads as a list of requirements, with no error paths. */
#ifndef CHECK_CORE_H
#define CHECK_CORE_H

#include "check.h"

typedef struct checker checker;

/** Ends the check as rejected. The message is given the current line's number. */
_Noreturn void check_reject(checker *self, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/** Every test that can reject a certificate is written with this. */
#define REQUIRE(self, condition, ...) ((condition) ? (void)0 : check_reject((self), __VA_ARGS__))

/** Zeroed memory for `count` items. Never NULL: past the memory limit the check is stopped. */
void *check_alloc(checker *self, size_t count, size_t size);

/** Resizes a block, or makes one from NULL, keeping its contents. New bytes are zero. */
void *check_resize(checker *self, void *block, size_t count, size_t size);

/** Gives a block back before the check ends. Takes NULL. */
void check_release(checker *self, void *block);

/** Accounts for `work` steps of about a nanosecond each, and stops the check past the limit. */
void check_spend(checker *self, uint64_t work);

/** Returns `block`, or a larger copy, with room for one item after the `count` that it holds.
 *  Start from NULL, and call it before each item. */
void *check_grow(checker *self, void *block, int64_t count, size_t size);

/** Adds to the `c` lines, which are printed only once the whole certificate is verified. */
void check_say(checker *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

/** The request's listener, or NULL. */
const struct check_listener *check_listener_of(const checker *self);

/* A certificate is a sequence of words, set apart by white space. A line whose first word is `c`
 * is a comment. */

/** The next word, which has no terminator. Rejects at the end of the text. */
const char *check_word(checker *self, size_t *size);

/** Whether the next word is `word`. Leaves it unread. */
bool check_peek(checker *self, const char *word);

/** Takes the next word if it is `word`. */
bool check_accept(checker *self, const char *word);

void check_expect(checker *self, const char *word);

/** A decimal number from `least` to `most`. */
int64_t check_number(checker *self, int64_t least, int64_t most);

/** Reads `height` words of `length` characters from `marks` into a new block. */
char *check_drawing(checker *self, int64_t length, int64_t height, const char *marks);

/** The same for a board's cells, which are from `X.#`. */
char *check_grid(checker *self, int64_t length, int64_t height);

/** Rejects in a certificate whose version is too early to have `what`. */
void check_needs_version(checker *self, int version, const char *what);

/* Rules and boards. */

enum { CHECK_MAX_PATTERN_SIDE = 64, CHECK_MAX_MARKS = 64, CHECK_MAX_PATTERNS = 4096 };

/** What is at a place. A set of contents is their sum. */
enum { CHECK_EMPTY = 1, CHECK_X = 2, CHECK_NO_CELL = 4, CHECK_A = 8, CHECK_CONTENTS = 29 };

/** As a subject, or what a mark matches: a cell, whatever it holds. */
enum { CHECK_ANY_CELL = CHECK_X + CHECK_EMPTY };

/** The content of a cell that holds a capital letter; 0 for any other character. */
static inline int check_letter(char letter) {
    return letter == 'X' ? CHECK_X : letter >= 'A' && letter <= 'Z' ? CHECK_A << (letter - 'A') : 0;
}

typedef struct check_offset {
    int64_t down, right;
} check_offset;

typedef struct check_mark {
    int32_t row, column; /**< From the pattern's top left corner. */
    char kind;           /**< See check_matches. */
} check_mark;

/** What a mark matches. `-` is what `*` becomes when Xs and empty cells are exchanged. */
static inline int check_matches(char kind) {
    if (check_letter(kind)) return check_letter(kind);
    const int cell = kind == '+' ? CHECK_ANY_CELL : kind == '*' ? CHECK_X : CHECK_EMPTY;
    return kind == '*' || kind == '-' ? cell + CHECK_NO_CELL : cell;
}

typedef struct check_pattern {
    int64_t rows, columns;
    int64_t mark_count;      /**< Past CHECK_MAX_MARKS only for a long run in version 1. */
    const check_mark *marks; /**< In reading order. */
    check_mark anchor;       /**< The first mark that needs a cell. */
} check_pattern;

typedef struct check_rule {
    const check_pattern *patterns;
    int64_t pattern_count;
    int64_t run;           /**< K if the certificate says `run K`, even on a torus; or else 0. */
    int64_t rows, columns; /**< The most that a pattern, or a statement with no slider, spans. */
    int64_t most_marks;    /**< Likewise. */
    bool has_star, has_plus;
    bool is_transposable; /**< Whether exchanging rows and columns keeps the set of patterns. */

    /** Whether it is the rule of a `puzzle`. Any other has only patterns of `X`, `*` and `+`, so
     * that taking an X away keeps a board legal. */
    bool is_general;
    const struct check_statement *statements;
    int64_t statement_count;
    bool has_slider;
    bool is_flat; /**< Whether the goal gives every board the same value, and there is no depth. */

    /** If not 0, the proof is about a model, with so many variables for each cell. */
    int64_t depth;
    const check_pattern *tiles; /**< Each mark is the tile's letter. */
    int64_t tile_count;
    /** Sets of contents: the pieces; those and the tiles; and the pieces and all that a pattern or
     * a statement asks about. */
    int pieces, letters, named;
} check_rule;

typedef struct check_board {
    int64_t length, height; /**< Each from 1, and below 2^31. */
    const check_rule *rule;
    /** Row by row: `.` free, `#` no cell, `X` must hold an X, and under a general rule `_` must
     * stay empty. NULL for a plain rectangle, which may be of any size. */
    const char *cells;
    check_wrap wrap;
    const struct check_model *model; /**< If it is set, the cells stand for its variables. */
    /** A set of sides, past which it may go on as part of a larger board. Only `parts` heeds it. */
    unsigned open_sides;
} check_board;

/** The rule of `run` Xs in a row, column or diagonal. */
const check_rule *check_run_rule(checker *self, int64_t run);

/** Reads `run K` or `rule N` and its patterns, for boards with no side over `longest_side`. */
const check_rule *check_read_rule(checker *self, int64_t longest_side);

/** Reads the pieces, tiles, patterns and statements of a puzzle. */
check_rule *check_read_general_rule(checker *self, bool is_hex);

enum { CHECK_ALPHABET_SIZE = 32 };

/** Writes the letters of a set of contents, and then the four characters or fewer of `more`. */
const char *check_spell(int letters, const char *more, char alphabet[CHECK_ALPHABET_SIZE]);

/** Turn t exchanges rows and columns if t is odd, and then makes t / 2 of the lattice's least
 * rotations. */
check_offset check_turn(check_offset at, int turn, bool is_hex);

/** Whether a turn takes each pattern, tile and move of the rule to one of them. */
bool check_keeps_rule(checker *self, const check_rule *rule, int turn, bool is_hex);

/** The rule with Xs and empty cells exchanged. */
const check_rule *check_exchange_rule(checker *self, const check_rule *rule);

/** Reads `wrap ...` if that comes next. */
check_wrap check_read_wrap(checker *self);

/** Gives the report the rule, after the lines of `heading`, and shows it on `c` lines. */
void check_report_rule(checker *self, const check_rule *rule, const char *heading);

/** K if the puzzle is `run K` on a plane; or else 0. */
static inline int64_t check_plane_run(const check_board *board) {
    return board->wrap == CHECK_WRAP_NONE ? board->rule->run : 0;
}

/** The cell at a position, which does not wrap; `#` off the board. */
static inline char check_cell(const check_board *board, int64_t row, int64_t column) {
    if (row < 0 || column < 0 || row >= board->height || column >= board->length) return '#';
    return board->cells ? board->cells[row * board->length + column] : '.';
}

/** The flat index of the cell at a position, which wraps as the board does; -1 if there is none. */
int64_t check_cell_at(const check_board *board, int64_t row, int64_t column);

/** A small rectangle that has each kind of constraint that this one has, unless the rule has a
 * slider. A constraint reaches over at most one end of a long side, so twice its span is enough. */
check_board check_cut_down(const check_board *rectangle);

/** The cells of a rectangle, in a new block. */
char *check_free_cells(checker *self, int64_t length, int64_t height);

/** Those of a triangle, whose row r has the columns 0 to r. */
char *check_triangle_cells(checker *self, int64_t side);

/** The number of Xs in `grid->cells`, which are from `X.#`. Rejects unless they are legal. */
int64_t check_legal_count(checker *self, const check_board *grid);

/* Proofs. */

/** Reads `proof NAME ...`, and returns a number that it has shown no legal placement on `board` to
 * exceed in Xs, or on a model's in their worth. A negative one thus says that none is legal. A
 * proof rule may call it for a board of its own. */
int64_t check_proof(checker *self, const check_board *board);

/** The bound on two things together. */
static inline int64_t check_plus(int64_t a, int64_t b) {
    return a < 0 || b < 0 ? CHECK_NO_BOARD : a + b;
}

/** A proof rule: reads what follows `proof NAME`, and returns such a number. Its row in the table
 *  in certificate.c says whether `board->cells` may be NULL. */
typedef int64_t check_bounding(checker *self, const check_board *board);

/** The same for a claim with a count. It also rejects unless `digits`, a decimal number with no
 *  leading zero, is the number of legal placements with just as many Xs as it returns. */
typedef int64_t check_counting(checker *self, const check_board *board, const char *digits);

/** Reads a `rule` that every legal placement on `board` is legal under. */
const check_rule *check_read_patterns(checker *self, const check_board *board);

check_bounding check_trivial_proof, check_rectangle_proof, check_patterns_proof;
check_bounding check_sat_proof, check_ilp_proof, check_profile_proof, check_dp_proof;

#endif

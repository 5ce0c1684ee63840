/* A rule: its lattice, goal, pieces and statements, and the patterns and tiles that it spells out,
 * with all turns made, no two alike, in one fixed order. */
#ifndef GC_RULE_H
#define GC_RULE_H

#include "models/puzzle/statement.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum gc_mark_kind {
    GC_MARK_X = 'X',     /**< A cell must be there, and is in the forbidden set. */
    GC_MARK_STAR = '*',  /**< A cell need not be there; if it is, it is in the set. */
    GC_MARK_PLUS = '+',  /**< A cell must be there, and is not in the set. */
    GC_MARK_EMPTY = '_', /**< A cell must be there, and matches if it is empty. */
    GC_MARK_DASH = '-'   /**< What `*` becomes when Xs and empty cells are exchanged. */
} gc_mark_kind;

/** The contents that a mark matches. */
static inline int gc_matches(char kind) {
    if (gc_is_letter(kind)) return gc_content_of(kind);
    const int cell = kind == GC_MARK_PLUS   ? GC_ANY_CELL
                     : kind == GC_MARK_STAR ? GC_HAS_X
                                            : GC_HAS_EMPTY;
    return kind == GC_MARK_STAR || kind == GC_MARK_DASH ? cell + GC_NO_CELL : cell;
}

typedef struct gc_mark {
    int8_t row, column;
    char kind; /**< A gc_mark_kind, or the letter of a piece or a tile. */
} gc_mark;

/** In a rule, the marks are in reading order and touch all four sides of `rows` by `columns`. */
typedef struct gc_pattern {
    int rows, columns, mark_count;
    int anchor; /**< The first mark that needs a cell. */
    gc_mark marks[GRIDCERT_MAX_PATTERN_MARKS];
} gc_pattern;

struct gridcert_rule {
    const gc_pattern *patterns; /**< By rows, then by columns, then by marks. */
    size_t pattern_count;
    const gc_statement *statements; /**< In the user's order, with no two alike. */
    size_t statement_count;
    gridcert_lattice lattice;
    gc_goal goal;
    bool states_lattice, states_goal; /**< If not, they are the defaults, and clash with nothing. */
    /** If all its patterns come from names `run:K`, the least K; or else 0. Those alone can be made
     * hexagonal. */
    int named_run;
    const gc_pattern *tiles; /**< Kept as patterns are. Each mark is the tile's letter. */
    size_t tile_count;
    int pieces;         /**< A set of contents. */
    bool states_pieces; /**< If not, they are the default. */
    bool draws_tiles; /**< If not, its tiles come from names, and others may share their letters. */

    /* The rest follows from those. */
    /** False if it is the most Xs, on squares, under patterns of `X`, `*` and `+` alone. */
    bool is_general;
    int run;           /**< K if it is not general, and just the four runs of K Xs; or else 0. */
    int rows, columns; /**< The most that a pattern spans, or one step of a statement. */
    bool has_star, has_plus, has_slider;
    unsigned turns; /**< Bit t is set if turn t maps the patterns and tiles onto themselves. */
    /** Sets of contents: the pieces and the tiles; and the pieces and all that a pattern or a
     * statement asks about. */
    int letters, named;
    /** 0 if X is the only piece and there is no tile. Otherwise a board is solved as a model, with
     * so many variables for each cell; see models/puzzle/variables.h. */
    int depth;
    int holders;   /**< With a depth, the most variables that are about one cell. */
    int tile_side; /**< The most rows or columns of a tile. */
};

/** Whether it has no depth, and its goal gives every board of one size the same value. A model says
 * that by its worths. */
static inline bool gc_has_flat_goal(const gridcert_rule *rule) {
    return !rule->depth && gc_is_flat(rule->goal);
}

static inline bool gc_rule_keeps(const gridcert_rule *rule, unsigned turn) {
    return rule->turns >> turn & 1;
}

/** The turned pattern, in the form that a rule keeps. Only `marks` and `mark_count` are read; the
 *  marks may be anywhere and in any order, but must be distinct and include one that needs a cell.
 */
gc_pattern gc_pattern_turn(const gc_pattern *pattern, gridcert_lattice lattice, unsigned turn);

/** Negative, zero or positive, in the order of a rule's patterns. */
int gc_pattern_compare(const gc_pattern *a, const gc_pattern *b);

/** The mark at a place of the pattern, or '.' if there is none. */
char gc_pattern_mark(const gc_pattern *pattern, int row, int column);

/** Each row as text, with a terminator. */
typedef char gc_pattern_rows[GRIDCERT_MAX_PATTERN_SIDE][GRIDCERT_MAX_PATTERN_SIDE + 1];

void gc_pattern_draw(const gc_pattern *pattern, gc_pattern_rows rows);

/** The rule of the members of `draft` up to `draws_tiles`, with each turn in `turns`, a bit for
 * each, applied to each pattern and tile. Repeats count once. The caller frees it with
 * gridcert_rule_free. NULL if there is no memory. */
gridcert_rule *gc_rule_make(const gridcert_rule *draft, unsigned turns);

/** The same with no turn and no allocation, for a draft with no tile and no repeats. It keeps its
 * arrays, of which `patterns` is the first, and is never freed. */
void gc_rule_make_in_place(gridcert_rule *draft, gc_pattern *patterns);

/** gc_rule_make for the most Xs under these patterns, on squares. */
gridcert_rule *gc_rule_turned(const gc_pattern *patterns, size_t count, unsigned turns);

/** The same, with no turn. */
gridcert_rule *gc_rule_new(const gc_pattern *patterns, size_t count);

/** The rule for a board of hexagons, or else why it has none. */
gridcert_status gc_rule_on_hexagons(const gridcert_rule *rule, gridcert_rule **made,
                                    gridcert_error *error);

/** GRIDCERT_BAD_INPUT, and frees `*rule`, if it is past the limit of patterns, tiles or statements.
 * `whose` starts the message. GRIDCERT_FAILED if it is NULL. */
gridcert_status gc_rule_check_size(gridcert_rule **rule, const char *whose, gridcert_error *error);

/** A copy, for gridcert_rule_free. NULL if there is no memory. */
gridcert_rule *gc_rule_copy(const gridcert_rule *rule);

/** The rule of a run of `run` Xs, from GRIDCERT_MIN_RUN to GRIDCERT_MAX_RUN. It lives for ever.
 *  Its patterns go right, down, down and right, down and left. */
const gridcert_rule *gc_run_rule(int run);

/** GRIDCERT_BAD_INPUT unless `run` is in that range. */
gridcert_status gc_check_run(int run, gridcert_error *error);

/** gridcert_rule_join for parts of a rule, which may use letters that they do not declare. */
gridcert_status gc_rule_join_parts(const gridcert_rule *a, const gridcert_rule *b,
                                   gridcert_rule **rule, gridcert_error *error);

/** GRIDCERT_BAD_INPUT, and frees `*rule`, unless each letter that it uses is a piece or a tile. */
gridcert_status gc_rule_check_letters(gridcert_rule **rule, gridcert_error *error);

/** The words that may follow `turn`, from the most turns to the fewest; NULL past the last. `turns`
 * gets those that it stands for. */
const char *gc_turn_word(size_t k, gridcert_lattice lattice, unsigned *turns);

/** The `turn` of the shortest rule file for this rule: "all", "rotate" or "none". */
const char *gc_rule_turn_word(const gridcert_rule *rule);

/** Whether that file draws one of the rule's patterns or tiles. */
bool gc_rule_draws(const gridcert_rule *rule, const gc_pattern *pattern);

#endif

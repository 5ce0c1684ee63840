/* A rule, as the patterns that it spells out: all turns made, no two alike, in one fixed order. */
#ifndef GC_RULE_H
#define GC_RULE_H

#include <gridcert/rule.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum gc_mark_kind {
    GC_MARK_X = 'X',    /**< A cell must be there, and is in the forbidden set. */
    GC_MARK_STAR = '*', /**< A cell need not be there; if it is, it is in the set. */
    GC_MARK_PLUS = '+'  /**< A cell must be there, and is not in the set. */
} gc_mark_kind;

typedef struct gc_mark {
    int8_t row, column;
    char kind; /**< A gc_mark_kind. */
} gc_mark;

/** In a rule, the marks are in reading order and touch all four sides of `rows` by `columns`. */
typedef struct gc_pattern {
    int rows, columns, mark_count;
    int anchor; /**< The first mark that is not a `*`. */
    gc_mark marks[GRIDCERT_MAX_PATTERN_MARKS];
} gc_pattern;

struct gridcert_rule {
    const gc_pattern *patterns; /**< By rows, then by columns, then by marks. */
    size_t pattern_count;
    int run;           /**< K if the patterns are just the four runs of K Xs; or else 0. */
    int rows, columns; /**< The most of any pattern. */
    bool has_star, has_plus;
    unsigned turns; /**< Bit t is set if turn t maps the patterns onto themselves. */
};

/** A turn is a sum of these, applied in this order. The eight sums are a square's symmetries. */
enum { GC_TRANSPOSE = 1, GC_FLIP_ROWS = 2, GC_FLIP_COLUMNS = 4, GC_TURNS = 8 };

/** Sets of turns, with bit t for turn t. A rotation is a sum of none or two of the three. */
enum {
    GC_NO_TURNS = 1 << 0,
    GC_ROTATIONS = GC_NO_TURNS | 1 << (GC_TRANSPOSE + GC_FLIP_ROWS) |
                   1 << (GC_TRANSPOSE + GC_FLIP_COLUMNS) | 1 << (GC_FLIP_ROWS + GC_FLIP_COLUMNS),
    GC_TRANSPOSING_TURNS = 0xaa,
    GC_ALL_TURNS = (1 << GC_TURNS) - 1
};

static inline bool gc_rule_keeps(const gridcert_rule *rule, unsigned turn) {
    return rule->turns >> turn & 1;
}

/** The turned pattern, in the form that a rule keeps. Only `marks` and `mark_count` are read; the
 *  marks may be anywhere and in any order, but must be distinct and include an `X` or a `+`. */
gc_pattern gc_pattern_turn(const gc_pattern *pattern, unsigned turn);

/** Negative, zero or positive, in the order of a rule's patterns. */
int gc_pattern_compare(const gc_pattern *a, const gc_pattern *b);

/** The mark at a place of the pattern, or '.' if there is none. */
char gc_pattern_mark(const gc_pattern *pattern, int row, int column);

/** Each row as text, with a terminator. */
typedef char gc_pattern_rows[GRIDCERT_MAX_PATTERN_SIDE][GRIDCERT_MAX_PATTERN_SIDE + 1];

void gc_pattern_draw(const gc_pattern *pattern, gc_pattern_rows rows);

/** The rule of these patterns, one or more, which it does not turn. Repeats count once. The caller
 *  frees it with gridcert_rule_free. NULL if there is no memory. */
gridcert_rule *gc_rule_new(const gc_pattern *patterns, size_t count);

/** As gc_rule_new, with each turn in `turns`, a bit for each, applied to each pattern. */
gridcert_rule *gc_rule_turned(const gc_pattern *patterns, size_t count, unsigned turns);

/** A copy, for gridcert_rule_free. NULL if there is no memory. */
gridcert_rule *gc_rule_copy(const gridcert_rule *rule);

/** The rule of a run of `run` Xs, from GRIDCERT_MIN_RUN to GRIDCERT_MAX_RUN. It lives for ever.
 *  Its patterns go right, down, down and right, down and left. */
const gridcert_rule *gc_run_rule(int run);

/** GRIDCERT_BAD_INPUT unless `run` is in that range. */
gridcert_status gc_check_run(int run, gridcert_error *error);

/** gridcert_rule_open for a file. */
gridcert_status gc_rule_load(const char *path, const gridcert_options *options,
                             gridcert_rule **rule, gridcert_error *error);

/** The `turn` of the shortest rule file for this rule: "all", "rotate" or "none". */
const char *gc_rule_turn_word(const gridcert_rule *rule);

/** The first pattern at or after `from` that this file draws, or else `pattern_count`. It draws
 *  pattern 0. */
size_t gc_rule_next_drawn(const gridcert_rule *rule, size_t from);

#endif

/* Rules: what a board may not hold, and the goal. A rule never changes, so threads may share one.
 * A function that makes one sets it to NULL on failure. */
#ifndef GRIDCERT_RULE_H
#define GRIDCERT_RULE_H

#include <gridcert/options.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum {
    GRIDCERT_MAX_PATTERN_SIDE = 64,
    GRIDCERT_MAX_PATTERN_MARKS = 64,
    GRIDCERT_MAX_PATTERNS = 4096, /**< Of a rule, once they are turned; and likewise its tiles. */
    GRIDCERT_MAX_STATEMENTS = 256,
    GRIDCERT_MAX_LEG = 63,             /**< Of a leaper or a rider. */
    GRIDCERT_MAX_RULE_NUMBER = 1000000 /**< In a count or a goal. */
};

typedef struct gridcert_rule gridcert_rule;

/** On hexagons, cell (r, c) touches (r, c + 1), (r + 1, c) and (r + 1, c + 1). */
typedef enum gridcert_lattice { GRIDCERT_LATTICE_SQUARE, GRIDCERT_LATTICE_HEX } gridcert_lattice;

/** Which opposite edges of a board are joined. */
typedef enum gridcert_wrap {
    GRIDCERT_WRAP_NONE = 0,
    GRIDCERT_WRAP_LENGTH = 1, /**< The last column is next to the first. */
    GRIDCERT_WRAP_HEIGHT = 2, /**< The last row is next to the first. */
    GRIDCERT_WRAP_BOTH = 3    /**< A torus. */
} gridcert_wrap;

/** "none", "length", "height" or "both". */
GRIDCERT_API const char *gridcert_wrap_name(gridcert_wrap wrap);

/** A built-in rule, such as "knights" or "block:2x3". */
GRIDCERT_API gridcert_status gridcert_rule_named(const char *name, gridcert_rule **rule,
                                                 gridcert_error *error);

/** The text of a rule file. `name` is for messages. */
GRIDCERT_API gridcert_status gridcert_rule_parse(const char *text, size_t size, const char *name,
                                                 gridcert_rule **rule, gridcert_error *error);

/** The rule in which all of `words` hold, each as --rule takes it: a built-in rule if it names one,
 * or else a file, within the limits of `options`; "-" is stdin. A word that is neither, and holds a
 * blank, is one line of a rule. Each may use the letters that another declares. */
GRIDCERT_API gridcert_status gridcert_rule_open(const char *const *words, size_t count,
                                                const gridcert_options *options,
                                                gridcert_rule **rule, gridcert_error *error);

/** The rule that forbids all that `a` or `b` does. GRIDCERT_BAD_INPUT if they state different
 * goals, lattices or pieces, or different tiles of one letter. */
GRIDCERT_API gridcert_status gridcert_rule_join(const gridcert_rule *a, const gridcert_rule *b,
                                                gridcert_rule **rule, gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_rule_free(gridcert_rule *rule);

/** Whether they have the same lattice, goal, pieces, tiles, statements and patterns, however those
 * were drawn. */
GRIDCERT_API bool gridcert_rule_equal(const gridcert_rule *a, const gridcert_rule *b);

/** Writes a rule file that gives this rule, leaving out the patterns that `turn` can add. */
GRIDCERT_API gridcert_status gridcert_rule_write(const gridcert_rule *rule, FILE *stream,
                                                 gridcert_error *error);

/** The form of built-in name number `k`, from 0, such as "block:AxB"; NULL past the last.
 *  `forbids`, if given, is set to a few words on what it forbids. */
GRIDCERT_API const char *gridcert_rule_builtin(size_t k, const char **forbids);

#endif

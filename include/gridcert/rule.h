/* Rules: the patterns that a board forbids. A rule never changes, so threads may share one.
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
    GRIDCERT_MAX_PATTERNS = 4096 /**< Of a rule, once they are turned. */
};

typedef struct gridcert_rule gridcert_rule;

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

/** What --rule takes: the built-in rule if `word` names one, or else the file, within the
 *  limits of `options`; "-" is stdin. */
GRIDCERT_API gridcert_status gridcert_rule_open(const char *word, const gridcert_options *options,
                                                gridcert_rule **rule, gridcert_error *error);

/** The rule that forbids all that `a` or `b` does. */
GRIDCERT_API gridcert_status gridcert_rule_join(const gridcert_rule *a, const gridcert_rule *b,
                                                gridcert_rule **rule, gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_rule_free(gridcert_rule *rule);

/** Whether they have the same patterns, however those were written. */
GRIDCERT_API bool gridcert_rule_equal(const gridcert_rule *a, const gridcert_rule *b);

/** Writes a rule file that gives this rule, leaving out the patterns that `turn` can add. */
GRIDCERT_API gridcert_status gridcert_rule_write(const gridcert_rule *rule, FILE *stream,
                                                 gridcert_error *error);

/** The form of built-in name number `k`, from 0, such as "block:AxB"; NULL past the last.
 *  `forbids`, if given, is set to a few words on what it forbids. */
GRIDCERT_API const char *gridcert_rule_builtin(size_t k, const char **forbids);

#endif

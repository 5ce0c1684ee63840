/* Rules: the patterns that a board forbids. A rule never changes, so threads may share one. */
#ifndef GRIDCERT_RULE_H
#define GRIDCERT_RULE_H

#include <gridcert/status.h>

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

/** Takes NULL. */
GRIDCERT_API void gridcert_rule_free(gridcert_rule *rule);

#endif

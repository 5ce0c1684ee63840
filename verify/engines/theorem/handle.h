/* What a gridcert_theorem holds. tools/index.c writes the stored ones at build time. */
#ifndef GC_THEOREM_HANDLE_H
#define GC_THEOREM_HANDLE_H

#include "models/puzzle/rule.h"
#include "verify/check/check.h"

#include <gridcert/theorem.h>

#include <stdatomic.h>

/** Where a theorem's rule is read into. Each array has room for all that the theorem lists. */
typedef struct gc_rule_room {
    gc_pattern *patterns;
    gc_statement *statements;
    gridcert_rule rule;
    atomic_bool is_read;
} gc_rule_room;

/** One that is not stored owns all that it points to. */
struct gridcert_theorem {
    int run;                   /**< Of a stored one; or else 0. */
    gc_rule_room *room;        /**< Of a stored one for no run. It is filled when first wanted. */
    const gridcert_rule *rule; /**< NULL in a stored one. */
    const check_theorem *statement;
    const char *text;
    size_t size;
    const char *formula;
    char claim[CHECK_TEXT_SIZE];
    char sha256[CHECK_HASH_SIZE];
    const char *outlook; /**< May be NULL. */
    /** A puzzle's rectangles may be proven under patterns. Then this is the same theorem, about the
     * most Xs under those. It owns only its rule. */
    const gridcert_theorem *of_patterns;
    bool is_of_patterns;
};

/** Ends with NULL. */
extern const gridcert_theorem *const gc_stored_theorems[];

/** Whether its rule is the puzzle that it states, and not the patterns that it is proven under. */
static inline bool gc_theorem_has_puzzle(const gridcert_theorem *theorem) {
    return theorem->statement->puzzle.count && !theorem->is_of_patterns;
}

/** Constant time, and no allocation. */
const gridcert_rule *gc_theorem_rule(const gridcert_theorem *theorem);

/** Sets `rule` in a theorem that is not stored. GRIDCERT_BAD_INPUT if no claim that the library
 * writes could cite it. */
gridcert_status gc_theorem_make_rule(gridcert_theorem *theorem, gridcert_error *error);

#endif

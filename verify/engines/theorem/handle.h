/* What a gridcert_theorem holds. tools/index.c writes the stored ones at build time. */
#ifndef GC_THEOREM_HANDLE_H
#define GC_THEOREM_HANDLE_H

#include "verify/check/check.h"

#include <gridcert/theorem.h>

/** One that is not stored owns all that it points to. */
struct gridcert_theorem {
    int run;                   /**< Of a stored one, which has no `rule` of its own. */
    const gridcert_rule *rule; /**< NULL in a stored one. */
    const check_theorem *statement;
    const char *text;
    size_t size;
    const char *formula;
    char claim[CHECK_TEXT_SIZE];
    char sha256[CHECK_HASH_SIZE];
    const char *outlook; /**< May be NULL. */
};

/** Ends with NULL. */
extern const gridcert_theorem *const gc_stored_theorems[];

#endif

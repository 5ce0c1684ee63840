/* Which rules have theorems. */
#ifndef GC_THEOREM_RULES_H
#define GC_THEOREM_RULES_H

#include <gridcert/rule.h>

/** GRIDCERT_BAD_INPUT for a general rule. The message says what serves in its place. */
gridcert_status gc_check_theorem_rule(const gridcert_rule *rule, gridcert_error *error);

#endif

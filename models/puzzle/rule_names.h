/* What other files may know of the built-in names. */
#ifndef GC_RULE_NAMES_H
#define GC_RULE_NAMES_H

#include "models/puzzle/rule.h"

/** Whether a word has the form of one, whatever stands after its colon. */
bool gc_is_rule_name(const char *word);

/** GRIDCERT_BAD_INPUT, with the nearest names. `what` is all that `name` might have been. */
gridcert_status gc_refuse_name(const char *name, const char *what, gridcert_error *error);

#endif

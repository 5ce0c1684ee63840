/* A list of clauses, and the check that an LRAT proof refutes it. */
#ifndef CHECK_LRAT_H
#define CHECK_LRAT_H

#include "steps.h"

/** Appends a literal to the last clause, or ends that clause if it is 0. */
void check_literal(checker *self, check_formula *formula, int64_t literal);

/** Reads derived clauses up to the empty one, and releases the formula. */
void check_lrat(checker *self, check_formula *formula);

#endif

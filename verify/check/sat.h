/* The clauses of one constraint. */
#ifndef CHECK_SAT_H
#define CHECK_SAT_H

#include "lrat.h"

/** Appends clauses and new variables, such that any filling that meets the constraint extends to a
 *  model of them. Variable k + 1 is an X on site k. */
void check_encode_constraint(checker *self, const check_system *system, int64_t constraint,
                             check_formula *formula);

#endif

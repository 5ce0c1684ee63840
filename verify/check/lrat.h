/* A list of clauses, and the check that an LRAT proof refutes it. */
#ifndef CHECK_LRAT_H
#define CHECK_LRAT_H

#include "steps.h"

/** Starts as all zeros. Literals lie between -variables and variables. */
typedef struct check_formula {
    int32_t *literals; /**< Clause after clause, each ended by 0. */
    int64_t *ends;     /**< Where the 0 of each clause stands. */
    int64_t variables, literal_count, clause_count;
} check_formula;

/** Is shown each step of a SAT proof as it is read, which is before it is known to hold. */
typedef struct check_listener {
    void (*formula)(void *context, const check_step *step, const check_formula *formula);
    void (*number)(void *context, int64_t number); /**< Each of the refutation that follows. */
    void *context;
} check_listener;

/** Appends a literal to the last clause, or ends that clause if it is 0. */
void check_literal(checker *self, check_formula *formula, int64_t literal);

/** Reads derived clauses up to the empty one, and releases the formula. */
void check_lrat(checker *self, check_formula *formula);

#endif

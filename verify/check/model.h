/* Models: 0/1 variables under linear constraints, with a linear goal. A claim spells one out, or it
 * is laid from a puzzle with several pieces or tiles. */
#ifndef CHECK_MODEL_H
#define CHECK_MODEL_H

#include "claim.h"
#include "state.h"
#include "system.h"

enum {
    CHECK_MAX_VARIABLES = 1 << 24,
    CHECK_MAX_SUM = 500000000 /**< Of the sizes of a constraint's coefficients, or of the worths. */
};

typedef struct check_model {
    /** A position for each variable, with `#` where there is none. An X is a 1, or a 0 if that
     * serves the goal better. */
    check_board board;
    check_system system;
    bool *is_exchanged; /**< By variable: whether an X is a 0. */
    int64_t ceiling;    /**< No legal filling is worth more. */
} check_model;

/** Reads what follows `model`, up to the values, and adds to the verdict's `words`. If the request
 * has a model's file, that must be the same. */
void check_read_model(checker *self, check_claim *claim, check_text *words);

/** Lays the model of a puzzle whose rule has a depth. */
void check_lay_model(checker *self, check_claim *claim);

/** Gives the claim a model in normal form. The value is `constant`, plus the gain of each variable
 * that is 1. It takes over the board's cells and the system, which is still about 1s. */
check_model *check_adopt_model(checker *self, check_claim *claim, check_board board,
                               check_system system, const int64_t *gains, int64_t constant);

/** Reads the variables that are 1, and returns their worth. Rejects unless they are legal. */
int64_t check_model_witness(checker *self, const check_model *model);

#endif

/* The rows of a board's integer program, whatever the format. They are made as they are needed,
 * since a program may be far larger than the memory. */
#ifndef GC_ILP_ROWS_H
#define GC_ILP_ROWS_H

#include "models/base/budget.h"
#include "models/puzzle/sets.h"

#include <inttypes.h>
#include <stdio.h>

/** A stem and a number, which is left out if it is 0. */
typedef struct gc_row_name {
    const char *stem;
    int64_t number;
} gc_row_name;

/** For printf, with the two members. */
#define GC_ROW_NAME "%s%.0" PRId64

/** The name follows from the copy alone, so that MPS can be written cell by cell with no list. */
gc_row_name gc_name_of_set(const gc_sets *copy);

typedef enum gc_sense { GC_AT_MOST, GC_EXACTLY, GC_AT_LEAST } gc_sense;

typedef struct gc_coefficient {
    int64_t variable, coefficient; /**< Variables count from 1. */
} gc_coefficient;

/** It has one entry or more. */
typedef struct gc_program_row {
    gc_row_name name;
    gc_coefficient *entries;
    int64_t size;
    gc_sense sense;
    int64_t right_side;
} gc_program_row;

/** The variables are the board's, then a helper for each constraint that is no inequality, and
 * last, if the goal's value has a constant part, one that is fixed to 1. */
typedef struct gc_program {
    const gridcert_board *board; /**< As the user gave it. */
    const gc_budget *budget;
    gridcert_error *error;
    FILE *stream;
    int64_t helpers, variables;
    /** Under a general rule, how many constraints there are up to the end of the patterns, and of
     *  each statement. */
    int64_t ends[1 + GRIDCERT_MAX_STATEMENTS];
    int64_t holder_constraints; /**< Those of gc_lay_holders, which come after them. */
    /** The goal's value, and the row that bounds it. */
    gc_program_row value;
    bool has_value_row;
    gc_coefficient *room; /**< For any other row. */
} gc_program;

/** Fills in a program that has its first four members. It admits the boards whose value is `target`
 *  or better. Release it whatever the status. */
gridcert_status gc_program_start(gc_program *self, int64_t target);

void gc_program_release(gc_program *self);

/** The row lasts until it returns. */
typedef void gc_row_visitor(void *context, const gc_program_row *row);

/** Visits the rows of the rule's constraints. It ends at a failed write to the stream. */
gridcert_status gc_program_visit_rule(const gc_program *self, gc_row_visitor *visit, void *context);

/** Visits those, then the rows that fix variables, and then that of the value. */
gridcert_status gc_program_visit(const gc_program *self, gc_row_visitor *visit, void *context);

/** Whether a variable is fixed, and if so to what. */
bool gc_program_fixes(const gc_program *self, int64_t variable, int *value);

/** Writes the comments that say what the rows and the variables are. */
void gc_program_write_legend(const gc_program *self, char mark);

/** Whether a value of the board's goal is `target` or better. */
static inline bool gc_meets(const gridcert_board *board, int64_t value, int64_t target) {
    return board->rule->goal.is_fewest ? value <= target : value >= target;
}

/** The target that admits every placement. */
int64_t gc_worst_value(const gridcert_board *board);

/** The sign that makes the value something to minimise. */
static inline int gc_program_cost_sign(const gc_program *self) {
    return self->board->rule->goal.is_fewest ? 1 : -1;
}

#endif

/* Undecided cells and the constraints on them: all that the DP knows of a puzzle. */
#ifndef GC_SYSTEM_H
#define GC_SYSTEM_H

#include "models/system/constraint.h"

#include <gridcert/rule.h>

typedef struct gc_site {
    int32_t row, column; /**< On the board or panel. They steer the search, never its result. */
    int32_t worth;       /**< What an X here counts. It is not negative. */
    int32_t cell;        /**< Its flat index on the engines' board, or on the panel. */
} gc_site;

/** Each constraint is in normal form, and has one site or more. */
typedef struct gc_system {
    int32_t length, height; /**< Of the board or panel; 0 while the sites have no places. */
    gridcert_wrap wrap;
    int32_t site_count, constraint_count;
    gc_site *sites;
    /** Constraint k is on the sites `members[starts[k]]` to before `members[starts[k + 1]]`,
     * rising. */
    int32_t *starts, *members;
    /** By member, and by constraint. Both may be NULL if all are forbidden sets. */
    int32_t *weights;
    gc_range *barred;
    bool is_broken; /**< Whether no filling is legal, whatever its constraints say. */
} gc_system;

static inline const int32_t *gc_members(const gc_system *system, int32_t constraint) {
    return system->members + system->starts[constraint];
}

static inline int32_t gc_member_count(const gc_system *system, int32_t constraint) {
    return system->starts[constraint + 1] - system->starts[constraint];
}

/** The weight of the constraint's member number `k`. */
static inline int32_t gc_weight(const gc_system *system, int32_t constraint, int32_t k) {
    return system->weights ? system->weights[system->starts[constraint] + k] : -1;
}

static inline gc_range gc_barred(const gc_system *system, int32_t constraint) {
    return system->barred ? system->barred[constraint] : (gc_range){0, 0};
}

static inline bool gc_is_barred(gc_range barred, int32_t sum) {
    return barred.low <= sum && sum <= barred.high;
}

/** Whether taking an X away never breaks the constraint. */
bool gc_is_monotone(const gc_system *system, int32_t constraint);

static inline bool gc_is_set(const gc_system *system, int32_t constraint) {
    return !system->weights ||
           (system->barred[constraint].high == 0 && gc_is_monotone(system, constraint));
}

/** Whether all its constraints are. */
bool gc_system_is_monotone(const gc_system *system);

/** The sum of the weights that count in a filling. */
int32_t gc_sum(const gc_system *system, int32_t constraint, const bool *is_x);

bool gc_system_allows(const gc_system *system, const bool *is_x);

/** The worth of a filling, or of all the sites if `is_x` is NULL. */
int64_t gc_system_worth(const gc_system *system, const bool *is_x);

/** The mean of the worths that are not 0, rounded down; and at least 1. */
int32_t gc_usual_worth(const gc_system *system);

/** A copy of a constraint in `room`. With `names`, each site s is renamed `names[s]` + `offset`, so
 * they may no longer rise. */
gc_constraint gc_system_copy(const gc_system *system, int32_t constraint, const int32_t *names,
                             int32_t offset, gc_literal *room);

/** Appends a constraint whose sites rise, to a system that has room. */
void gc_system_append(gc_system *system, const gc_constraint *constraint);

#endif

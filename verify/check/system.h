/* Sites, which hold an X or are empty, and constraints on them. */
#ifndef CHECK_SYSTEM_H
#define CHECK_SYSTEM_H

#include "core.h"

#include <stdlib.h>

/** A literal with a weight. A positive weight counts if the site holds an X, and the size of a
 * negative one counts if it is empty. */
typedef struct check_term {
    int32_t site, weight;
} check_term;

/** The sums from `low` to `high`. */
typedef struct check_range {
    int32_t low, high;
} check_range;

/** The weights that count may not add up to a sum in `barred`. A forbidden set has weights of -1,
 * and bars 0 alone. The sites are distinct, and the sum of all the weights is below 2^31. */
typedef struct check_constraint {
    check_term *terms;
    int32_t size;
    check_range barred;
} check_constraint;

/** Puts a constraint in normal form, which keeps its meaning. False if no filling can break it. It
 * has no term left if every filling does. */
bool check_simplify(check_constraint *constraint);

typedef struct check_system {
    int64_t site_count, constraint_count;
    /** Constraint k is on the sites `members[starts[k]]` to before `members[starts[k + 1]]`,
     * rising. */
    int32_t *starts, *members;
    /** By member, and by constraint. Both are NULL unless the rule is general: all are then sets.
     */
    int32_t *weights;
    check_range *barred;
    int64_t worth; /**< What each X counts: 1, or 0 if the goal gives every board one value. */
    const int32_t *worths; /**< A model has these in its place: by cell, and none negative. */
    bool is_broken;        /**< Whether some constraint has no site, so that no filling is legal. */
    /** Under a general rule, `parts` names each site by its cell. This has them by site, or is
     * NULL. */
    int32_t *cells;
} check_system;

static inline int64_t check_worth(const check_system *system, int64_t site) {
    return system->worths ? system->worths[system->cells ? system->cells[site] : site]
                          : system->worth;
}

/** Of all its sites. */
int64_t check_total_worth(const check_system *system);

static inline int32_t check_weight(const check_system *system, int32_t member) {
    return system->weights ? system->weights[member] : -1;
}

static inline check_range check_barred(const check_system *system, int64_t constraint) {
    return system->barred ? system->barred[constraint] : (check_range){0, 0};
}

/** What a weight adds to the sum, where `x` is 1 for an X and 0 for none. */
static inline int32_t check_counted(int32_t weight, int x) {
    return (weight > 0) == x ? abs(weight) : 0;
}

bool check_is_set(const check_system *system, int64_t constraint);

/** A system with no sites or constraints yet. */
check_system check_new_system(checker *self, bool is_general, int64_t worth);

void check_release_system(checker *self, check_system *system);

/** Lends room for `count` terms, until the next call. */
check_term *check_terms(checker *self, int64_t count);

/** Sorts and simplifies the terms, and appends the constraint unless nothing can break it. */
void check_add_constraint(checker *self, check_system *to, check_constraint constraint);

/** Appends the constraints that keep a sum from `least` to `most`: first that it is not too low,
 * and then that it is not too high. Here a weight, which may be 0, counts as it is if its site
 * holds an X. */
void check_add_linear(checker *self, check_system *to, const check_term *terms, int32_t size,
                      int64_t least, int64_t most);

/** What becomes of a site: one of these, or its number in a new system. A constraint on a site that
 * is left out is ignored. */
enum { CHECK_FATE_EMPTY = -1, CHECK_FATE_X = -2, CHECK_FATE_LEFT_OUT = -3 };

/** Adds what is left of a constraint once its sites have met their fates. */
void check_carry(checker *self, check_system *to, const check_system *from, int64_t constraint,
                 const int32_t *fates);

/** Under a rule with a depth, the variable which says that a cell holds a content that it names. */
static inline int32_t check_variable(const check_rule *rule, int64_t cell, int content) {
    return (int32_t)(cell * rule->depth + rule->tile_count +
                     __builtin_popcount((unsigned)(rule->named & (content - 1))));
}

/** Puts in `terms` the clause against the copy of `pattern` whose anchor is at (`row`, `column`),
 * with flat indices as sites. Returns their number, or -1 if that copy does not count or is void.
 */
int32_t check_copy_at(const check_board *board, const check_pattern *pattern, int64_t row,
                      int64_t column, check_term *terms);

/** Every constraint of the rule, in the order of docs/certificates.md. The sites are the flat
 * indices of all positions, `#` included, and what the board's cells require is not among them.
 * Under a rule with a depth they are variables.
 *
 *  It lays only those that hold whatever lies past the board's open sides. */
check_system check_lay(checker *self, const check_board *board);

/** Stops the check unless the flat indices of a board fit in a term. */
void check_may_number(checker *self, const check_board *board);

#endif

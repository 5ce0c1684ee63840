/* The one kind of constraint: the weights of some literals may not add up to certain sums. */
#ifndef GC_CONSTRAINT_H
#define GC_CONSTRAINT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/** A positive weight counts if the site holds an X, and the size of a negative one counts if it is
 * empty. */
typedef struct gc_literal {
    int32_t site, weight;
} gc_literal;

/** The sums from `low` to `high`. */
typedef struct gc_range {
    int32_t low, high;
} gc_range;

/** A clause bars 0 alone, and a forbidden set is a clause whose weights are all -1. One that bars
 * from 0 is an inequality. */
typedef struct gc_constraint {
    gc_literal *literals;
    int32_t size;
    gc_range barred;
} gc_constraint;

/** What a weight adds to the sum. */
static inline int32_t gc_counted(int32_t weight, bool is_x) {
    return (weight > 0) == is_x ? abs(weight) : 0;
}

/** Puts the sites in rising order, and makes one literal of those on the same site. */
void gc_constraint_sort(gc_constraint *self);

/** Puts one with distinct sites in the normal form of docs/certificates.md, which keeps its
 * meaning. False if no filling can break it. It has no literal left if every filling does. */
bool gc_constraint_simplify(gc_constraint *constraint);

#endif

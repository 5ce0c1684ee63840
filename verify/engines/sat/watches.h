/* Unit propagation by two watched literals, over clauses that are sorted into tiers by last use.
 *
 * PicoSAT does not report which clauses it has dropped, so all must be kept, yet nearly every
 * inference needs recent ones alone. A tier is searched only when those before it yield nothing. */
#ifndef GC_SAT_WATCHES_H
#define GC_SAT_WATCHES_H

#include "models/base/array.h"

enum { GC_TIERS = 3, GC_NO_CLAUSE = -1 };

/** Lives in an arena, and is known by its offset there in ints. */
typedef struct gc_clause {
    int id, size, tier;
    int last_use; /**< The number of clauses that there were. */
    int literals[];
} gc_clause;

typedef struct gc_watch {
    int clause;
    int blocker; /**< One of its literals. If that is true, the clause need not be fetched. */
} gc_watch;

typedef GC_ARRAY(gc_watch) gc_watch_list;

typedef struct gc_watches {
    int variables;
    GC_ARRAY(int) arena;
    signed char *values;  /**< By literal, which may be negative: 1 true, -1 false, 0 open. */
    int *reasons;         /**< By variable: the clause that set it. */
    int *trail, assigned; /**< The true literals, in order. */
    int heads[GC_TIERS];  /**< How much of the trail each tier has seen. */
    gc_watch_list *lists;
    bool failed; /**< Memory ran out. */
} gc_watches;

/** False if there is no memory. Release `self` in either case. */
bool gc_watches_start(gc_watches *self, int variables);
void gc_watches_release(gc_watches *self);

static inline gc_clause *gc_clause_at(const gc_watches *self, int offset) {
    return (gc_clause *)(self->arena.items + offset);
}

void gc_watches_assign(gc_watches *self, int literal, int reason);

/** Returns a clause that is false, or else GC_NO_CLAUSE. */
int gc_watches_propagate(gc_watches *self);

/** Keeps the first `assigned` literals, which were propagated in full. */
void gc_watches_backtrack(gc_watches *self, int assigned);

/** Watches a clause's first two literals, in the first tier. */
void gc_watches_attach(gc_watches *self, int offset);

/** Moves a watched clause to the first tier. */
void gc_watches_promote(gc_watches *self, int offset);

/** Moves clauses that have long been idle a tier down. */
void gc_watches_age(gc_watches *self, int now);

#endif

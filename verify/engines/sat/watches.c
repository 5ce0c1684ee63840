#include "verify/engines/sat/watches.h"

#include <stdlib.h>

static size_t list_count(const gc_watches *self) {
    return GC_TIERS * (2 * (size_t)self->variables + 1);
}

static gc_watch_list *list_of(const gc_watches *self, int tier, int literal) {
    return &self->lists[tier * (2 * self->variables + 1) + self->variables + literal];
}

bool gc_watches_start(gc_watches *self, int variables) {
    size_t count = (size_t)variables + 1;
    *self = (gc_watches){.variables = variables};
    signed char *values = calloc(2 * count, 1);
    self->values = values ? values + variables : NULL;
    self->reasons = calloc(count, sizeof *self->reasons);
    self->trail = calloc(count, sizeof *self->trail);
    self->lists = calloc(list_count(self), sizeof *self->lists);
    return self->values && self->reasons && self->trail && self->lists;
}

void gc_watches_release(gc_watches *self) {
    for (size_t k = 0; self->lists && k < list_count(self); k++) free(self->lists[k].items);
    if (self->values) free(self->values - self->variables);
    free(self->reasons);
    free(self->trail);
    free(self->lists);
    free(self->arena.items);
}

static inline void watch(gc_watches *self, int tier, int literal, gc_watch entry) {
    gc_watch_list *list = list_of(self, tier, literal);
    if (!GC_PUSH(list, entry)) self->failed = true;
}

void gc_watches_assign(gc_watches *self, int literal, int reason) {
    self->values[literal] = 1;
    self->values[-literal] = -1;
    self->reasons[abs(literal)] = reason;
    self->trail[self->assigned++] = literal;
}

/* Visits the clauses of a tier that watch a literal which has become false, up to a conflict. */
static int visit(gc_watches *self, int tier, int falsified) {
    const signed char *values = self->values;
    gc_watch_list *list = list_of(self, tier, falsified);
    if (!list->count) return GC_NO_CLAUSE;
    gc_watch *next = list->items;
    gc_watch *kept = list->items;
    const gc_watch *end = list->items + list->count;
    int conflict = GC_NO_CLAUSE;
    while (next < end) {
        gc_watch entry = *next++;
        *kept++ = entry;
        if (values[entry.blocker] > 0) continue;
        gc_clause *clause = gc_clause_at(self, entry.clause);
        int *literals = clause->literals;
        int other = literals[0] ^ literals[1] ^ falsified;
        kept[-1].blocker = other;
        if (values[other] > 0) continue;
        int spare = 2;
        while (spare < clause->size && values[literals[spare]] < 0) spare++;
        if (spare < clause->size && values[literals[spare]] > 0) {
            kept[-1].blocker = literals[spare];
        } else if (spare < clause->size) {
            literals[0] = other;
            literals[1] = literals[spare];
            literals[spare] = falsified;
            kept--;
            watch(self, tier, literals[1], *kept);
        } else if (values[other] < 0) {
            conflict = entry.clause;
            break;
        } else {
            gc_watches_assign(self, other, entry.clause);
        }
    }
    while (next < end) *kept++ = *next++;
    list->count = (size_t)(kept - list->items);
    return conflict;
}

int gc_watches_propagate(gc_watches *self) {
    for (int tier = 0; tier < GC_TIERS;) {
        if (self->heads[tier] == self->assigned) {
            tier++;
            continue;
        }
        int literal = self->trail[self->heads[tier]++];
        int conflict = visit(self, tier, -literal);
        if (conflict != GC_NO_CLAUSE) return conflict;
        tier = 0;
    }
    return GC_NO_CLAUSE;
}

void gc_watches_backtrack(gc_watches *self, int assigned) {
    while (self->assigned > assigned) {
        int literal = self->trail[--self->assigned];
        self->values[literal] = self->values[-literal] = 0;
    }
    for (int tier = 0; tier < GC_TIERS; tier++) self->heads[tier] = assigned;
}

void gc_watches_attach(gc_watches *self, int offset) {
    gc_clause *clause = gc_clause_at(self, offset);
    clause->tier = 0;
    for (int k = 0; k < 2; k++)
        watch(self, 0, clause->literals[k], (gc_watch){offset, clause->literals[!k]});
}

void gc_watches_promote(gc_watches *self, int offset) {
    const gc_clause *clause = gc_clause_at(self, offset);
    if (clause->tier == 0) return;
    for (int k = 0; k < 2; k++) {
        gc_watch_list *list = list_of(self, clause->tier, clause->literals[k]);
        size_t place = list->count;
        while (place > 0 && list->items[place - 1].clause != offset) place--;
        if (place > 0) list->items[place - 1] = list->items[--list->count];
    }
    gc_watches_attach(self, offset);
}

void gc_watches_age(gc_watches *self, int now) {
    static const int longest_idle[GC_TIERS - 1] = {1000, 10000};
    for (int tier = GC_TIERS - 2; tier >= 0; tier--)
        for (int literal = -self->variables; literal <= self->variables; literal++) {
            gc_watch_list *list = list_of(self, tier, literal);
            size_t kept = 0;
            for (size_t k = 0; k < list->count; k++) {
                gc_clause *clause = gc_clause_at(self, list->items[k].clause);
                if (now - clause->last_use <= longest_idle[tier]) {
                    list->items[kept++] = list->items[k];
                    continue;
                }
                clause->tier = tier + 1;
                watch(self, tier + 1, literal, list->items[k]);
            }
            list->count = kept;
        }
}

#include "verify/sat/watches.h"

#include <stdlib.h>

typedef struct gc_watch {
    int clause;
    int blocker; /* One of its literals. If that is true, the clause need not be fetched. */
} gc_watch;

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
    gc_buffer_free(&self->arena);
}

static void watch(gc_watches *self, int tier, int literal, gc_watch entry) {
    gc_watch_list *list = list_of(self, tier, literal);
    if (list->size == list->room) {
        gc_watch *items = realloc(list->items, (2 * (size_t)list->room + 4) * sizeof *items);
        self->failed |= !items;
        if (!items) return;
        list->items = items;
        list->room = 2 * list->room + 4;
    }
    list->items[list->size++] = entry;
}

void gc_watches_assign(gc_watches *self, int literal, int reason) {
    self->values[literal] = 1;
    self->values[-literal] = -1;
    self->reasons[abs(literal)] = reason;
    self->trail[self->assigned++] = literal;
}

/* Visits the clauses of a tier that watch a literal which has become false. */
static int visit(gc_watches *self, int tier, int falsified) {
    const signed char *values = self->values;
    gc_watch_list *list = list_of(self, tier, falsified);
    gc_watch *items = list->items;
    int size = list->size, kept = 0, conflict = -1;
    for (int k = 0; k < size; k++) {
        gc_watch entry = items[kept++] = items[k];
        if (values[entry.blocker] > 0 || conflict >= 0) continue;
        gc_clause *clause = gc_clause_at(self, entry.clause);
        int *literals = clause->literals, other = literals[0] ^ literals[1] ^ falsified;
        items[kept - 1].blocker = other;
        if (values[other] > 0) continue;
        int spare = 2;
        while (spare < clause->size && values[literals[spare]] < 0) spare++;
        if (spare < clause->size && values[literals[spare]] > 0) {
            items[kept - 1].blocker = literals[spare];
        } else if (spare < clause->size) {
            literals[0] = other;
            literals[1] = literals[spare];
            literals[spare] = falsified;
            watch(self, tier, literals[1], items[--kept]);
        } else if (values[other] < 0) {
            conflict = entry.clause;
        } else {
            gc_watches_assign(self, other, entry.clause);
        }
    }
    list->size = kept;
    return conflict;
}

int gc_watches_propagate(gc_watches *self) {
    for (int tier = 0; tier < GC_TIERS;) {
        if (self->heads[tier] == self->assigned) {
            tier++;
            continue;
        }
        int conflict = visit(self, tier, -self->trail[self->heads[tier]++]);
        if (conflict >= 0) return conflict;
        tier = 0;
    }
    return -1;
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
        int place = list->size - 1;
        while (place >= 0 && list->items[place].clause != offset) place--;
        if (place >= 0) list->items[place] = list->items[--list->size];
    }
    gc_watches_attach(self, offset);
}

void gc_watches_age(gc_watches *self, int now) {
    static const int longest_idle[GC_TIERS - 1] = {1000, 10000};
    for (int tier = GC_TIERS - 2; tier >= 0; tier--)
        for (int literal = -self->variables; literal <= self->variables; literal++) {
            gc_watch_list *list = list_of(self, tier, literal);
            int kept = 0;
            for (int k = 0; k < list->size; k++) {
                gc_clause *clause = gc_clause_at(self, list->items[k].clause);
                if (now - clause->last_use <= longest_idle[tier]) {
                    list->items[kept++] = list->items[k];
                    continue;
                }
                clause->tier = tier + 1;
                watch(self, tier + 1, literal, list->items[k]);
            }
            list->size = kept;
        }
}

#include "verify/engines/sat/replay.h"

#include "verify/engines/sat/watches.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { CLAUSES_PER_AGEING = 1024, MAX_ARENA_INTS = INT_MAX / 2 };

/* Between calls the trail holds only literals that are always true, each with a unit clause as its
 * reason, so that it costs one hint. */
struct gc_replay {
    const gc_budget *budget;
    gc_watches watches;
    GC_ARRAY(int) offsets;      /* By a clause's number less 1. */
    GC_ARRAY(size_t) hint_ends; /* Likewise: where its hints end. */
    GC_ARRAY(int) hints;
    int count, aged_at;
    int *stamps;  /* By variable: the number of the last clause whose hints have dealt with it. */
    int *reasons; /* The offsets of the next clause's hints, the last one first. */
    int reason_count;
    bool refuted;
};

static gridcert_status status_of(const gc_replay *self, gridcert_error *error) {
    if (self->watches.failed) return gc_out_of_memory(error);
    if (self->watches.arena.count > MAX_ARENA_INTS)
        return gc_stop(self->budget, GC_CAUSE_EFFORT, error, "the SAT proof has grown past 4 GiB");
    return GRIDCERT_OK;
}

/* Stores a clause with the hints gathered. Returns its offset, or GC_NO_CLAUSE without memory. */
static int store(gc_replay *self, const int *literals, int size) {
    gc_watches *watches = &self->watches;
    size_t ints = sizeof(gc_clause) / sizeof(int) + (size_t)size;
    size_t hint_count = (size_t)self->reason_count;
    int offset = (int)watches->arena.count;
    if (!GC_RESERVE(&watches->arena, ints) || !GC_RESERVE(&self->hints, hint_count + 1) ||
        !GC_PUSH(&self->hint_ends, self->hints.count + hint_count) ||
        !GC_PUSH(&self->offsets, offset)) {
        watches->failed = true;
        return GC_NO_CLAUSE;
    }
    watches->arena.count += ints;
    self->count++;
    gc_clause *clause = gc_clause_at(watches, offset);
    *clause = (gc_clause){.id = self->count, .size = size, .last_use = self->count};
    if (size) memcpy(clause->literals, literals, (size_t)size * sizeof *literals);
    while (self->reason_count > 0) {
        int reason = self->reasons[--self->reason_count];
        self->hints.items[self->hints.count++] = gc_clause_at(watches, reason)->id;
    }
    return offset;
}

/* Gathers the clauses that lead to `goal` when the literals of the next clause are false. The trail
 * is walked backwards, which needs no recursion however long the chain. */
static void explain(gc_replay *self, int goal, const int *literals, int size) {
    gc_watches *watches = &self->watches;
    int needed = self->count + 1;
    int assumed = -needed;
    for (int k = 0; k < size; k++) self->stamps[abs(literals[k])] = assumed;
    self->reason_count = 0;
    int place = watches->assigned;
    int offset = goal;
    for (int pending = 0;; pending--) {
        gc_clause *clause = gc_clause_at(watches, offset);
        self->reasons[self->reason_count++] = offset;
        clause->last_use = self->count;
        for (int k = 0; k < clause->size; k++) {
            int *stamp = &self->stamps[abs(clause->literals[k])];
            if (*stamp == assumed || *stamp == needed) continue;
            *stamp = needed;
            pending++;
        }
        if (!pending) return;
        do place--;
        while (self->stamps[abs(watches->trail[place])] != needed);
        offset = watches->reasons[abs(watches->trail[place])];
        assert(offset != GC_NO_CLAUSE);
    }
}

/* Gives each literal on the trail from `place` on a unit clause as its reason. */
static void store_units(gc_replay *self, int place) {
    gc_watches *watches = &self->watches;
    int assigned = watches->assigned;
    for (; place < assigned && !watches->failed; place++) {
        int literal = watches->trail[place];
        int *reason = &watches->reasons[abs(literal)];
        if (gc_clause_at(watches, *reason)->size == 1) continue;
        /* The reason's other literals have unit clauses already. */
        const gc_clause *clause = gc_clause_at(watches, *reason);
        self->reasons[self->reason_count++] = *reason;
        for (int k = 0; k < clause->size; k++)
            if (clause->literals[k] != literal)
                self->reasons[self->reason_count++] = watches->reasons[abs(clause->literals[k])];
        *reason = store(self, &literal, 1);
    }
}

/* Moves a clause's open literals to its front, and counts them. -1 if the clause is true. */
static int gather_open(const gc_watches *watches, gc_clause *clause) {
    int open = 0;
    for (int k = 0; k < clause->size; k++) {
        int literal = clause->literals[k];
        if (watches->values[literal] > 0) return -1;
        if (watches->values[literal] < 0) continue;
        clause->literals[k] = clause->literals[open];
        clause->literals[open++] = literal;
    }
    return open;
}

/* Puts a stored clause to use, and draws all that follows from it with nothing assumed. */
static void activate(gc_replay *self, int offset) {
    gc_watches *watches = &self->watches;
    gc_clause *clause = gc_clause_at(watches, offset);
    int known = watches->assigned;
    int open = gather_open(watches, clause);
    if (open < 0) return;
    if (open > 1) gc_watches_attach(watches, offset);
    if (open == 1) gc_watches_assign(watches, clause->literals[0], offset);
    int conflict = open ? gc_watches_propagate(watches) : offset;
    if (conflict == GC_NO_CLAUSE) {
        store_units(self, known);
        return;
    }
    explain(self, conflict, NULL, 0);
    self->refuted = store(self, NULL, 0) != GC_NO_CLAUSE;
}

gc_replay *gc_replay_new(int variables, const gc_budget *budget) {
    gc_replay *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->budget = budget;
    self->stamps = calloc((size_t)variables + 1, sizeof *self->stamps);
    self->reasons = calloc((size_t)variables + 1, sizeof *self->reasons);
    if (gc_watches_start(&self->watches, variables) && self->stamps && self->reasons) return self;
    gc_replay_free(self);
    return NULL;
}

void gc_replay_free(gc_replay *replay) {
    if (!replay) return;
    gc_watches_release(&replay->watches);
    free(replay->offsets.items);
    free(replay->hint_ends.items);
    free(replay->hints.items);
    free(replay->stamps);
    free(replay->reasons);
    free(replay);
}

gridcert_status gc_replay_give(gc_replay *replay, const int *literals, int size,
                               gridcert_error *error) {
    store(replay, literals, size);
    return status_of(replay, error);
}

gridcert_status gc_replay_use(gc_replay *replay, int id, gridcert_error *error) {
    assert(!replay->refuted && id >= 1 && id <= replay->count);
    activate(replay, replay->offsets.items[id - 1]);
    return status_of(replay, error);
}

/* Takes the literals as false. False if one of them is true. */
static bool assume_false(gc_watches *watches, const int *literals, int size) {
    for (int k = 0; k < size; k++) {
        if (watches->values[literals[k]] > 0) return false;
        if (!watches->values[literals[k]]) gc_watches_assign(watches, -literals[k], GC_NO_CLAUSE);
    }
    return true;
}

gridcert_status gc_replay_derive(gc_replay *replay, const int *literals, int size,
                                 gridcert_error *error) {
    assert(!replay->refuted);
    gc_watches *watches = &replay->watches;
    int known = watches->assigned;
    bool is_new = assume_false(watches, literals, size);
    int conflict = is_new ? gc_watches_propagate(watches) : GC_NO_CLAUSE;
    if (conflict != GC_NO_CLAUSE) explain(replay, conflict, literals, size);
    gc_watches_backtrack(watches, known);
    GC_TRY(status_of(replay, error));
    if (!is_new) return GRIDCERT_OK;
    if (conflict == GC_NO_CLAUSE)
        return gc_fail(error, GRIDCERT_FAILED, "a clause that PicoSAT learned does not follow");

    for (int k = 0; k < replay->reason_count; k++) gc_watches_promote(watches, replay->reasons[k]);
    int offset = store(replay, literals, size);
    if (offset != GC_NO_CLAUSE) activate(replay, offset);
    if (replay->count - replay->aged_at >= CLAUSES_PER_AGEING) {
        replay->aged_at = replay->count;
        gc_watches_age(watches, replay->count);
    }
    return status_of(replay, error);
}

bool gc_replay_refuted(const gc_replay *replay) {
    return replay->refuted;
}

int gc_replay_count(const gc_replay *replay) {
    return replay->count;
}

gc_derivation gc_replay_clause(const gc_replay *replay, int id) {
    const gc_clause *clause = gc_clause_at(&replay->watches, replay->offsets.items[id - 1]);
    size_t start = id > 1 ? replay->hint_ends.items[id - 2] : 0;
    return (gc_derivation){clause->literals, replay->hints.items + start, clause->size,
                           (int)(replay->hint_ends.items[id - 1] - start)};
}

uint64_t gc_replay_bytes(const gc_replay *replay) {
    enum { BYTES_PER_CLAUSE = 96 }; /* Its watches in every tier, and its places in the arrays. */
    return (replay->watches.arena.capacity + replay->hints.capacity) * sizeof(int) +
           (uint64_t)replay->count * BYTES_PER_CLAUSE +
           (uint64_t)replay->watches.variables * GC_REPLAY_BYTES_PER_VARIABLE;
}

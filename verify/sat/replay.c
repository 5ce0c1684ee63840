#include "verify/sat/replay.h"

#include "models/support/error.h"
#include "verify/sat/watches.h"

#include <limits.h>
#include <stdlib.h>

enum { CLAUSES_PER_AGEING = 1024, MAX_ARENA_INTS = INT_MAX / 2 };

/* Between calls the trail holds only literals that are always true, each with a unit clause as its
 * reason, so that it costs one hint. */
struct gc_replay {
    gc_watches watches;
    gc_buffer offsets; /* Of type int, by number less 1. */
    int count, aged_at;
    int *stamps;  /* By variable: the number of the last clause whose hints have dealt with it. */
    int *reasons; /* The offsets of the next clause's hints. */
    int reason_count;
    bool refuted;
};

static bool has_failed(const gc_replay *self) {
    return self->watches.failed || self->watches.arena.failed || self->offsets.failed;
}

/* Stores a clause with the hints gathered. Returns its offset, or -1 if there is no memory. */
static int store(gc_replay *self, const int *literals, int size) {
    gc_buffer *arena = &self->watches.arena;
    int offset = (int)(arena->size / sizeof(int));
    self->count++;
    gc_clause header = {self->count, size, self->reason_count, 0, self->count};
    gc_buffer_append(&self->offsets, &offset, sizeof offset);
    gc_buffer_append(arena, &header, sizeof header);
    gc_buffer_append(arena, literals, (size_t)size * sizeof *literals);
    for (int k = 0; k < self->reason_count; k++)
        self->reasons[k] = gc_clause_at(&self->watches, self->reasons[k])->id;
    gc_buffer_append(arena, self->reasons, (size_t)self->reason_count * sizeof *self->reasons);
    self->reason_count = 0;
    return has_failed(self) ? -1 : offset;
}

/* Gathers, causes first, the clauses that lead to `goal` when the literals of the next clause are
 * false. The trail is walked backwards, which needs no recursion however long the chain. */
static void explain(gc_replay *self, int goal, const int *literals, int size) {
    gc_watches *watches = &self->watches;
    int assumed = -(self->count + 1), needed = self->count + 1, count = 0, pending = 0;
    for (int k = 0; k < size; k++) self->stamps[abs(literals[k])] = assumed;
    for (int offset = goal, place = watches->assigned;; pending--) {
        gc_clause *clause = gc_clause_at(watches, offset);
        self->reasons[count++] = offset;
        clause->last_use = self->count;
        for (int k = 0; k < clause->size; k++) {
            int *stamp = &self->stamps[abs(clause->literals[k])];
            if (*stamp == assumed || *stamp == needed) continue;
            *stamp = needed;
            pending++;
        }
        if (!pending) break;
        do place--;
        while (self->stamps[abs(watches->trail[place])] != needed);
        offset = watches->reasons[abs(watches->trail[place])];
    }
    for (int k = 0; k < count / 2; k++) {
        int early = self->reasons[k];
        self->reasons[k] = self->reasons[count - 1 - k];
        self->reasons[count - 1 - k] = early;
    }
    self->reason_count = count;
}

static void refute(gc_replay *self, int conflict) {
    explain(self, conflict, NULL, 0);
    self->refuted = store(self, NULL, 0) >= 0;
}

/* Puts a stored clause to use, and draws all that follows from it with nothing assumed. */
static void activate(gc_replay *self, int offset) {
    gc_watches *watches = &self->watches;
    gc_clause *clause = gc_clause_at(watches, offset);
    int open = 0, *literals = clause->literals, known = watches->assigned;
    for (int k = 0; k < clause->size; k++) {
        int literal = literals[k];
        if (watches->values[literal] > 0) return;
        if (watches->values[literal] < 0) continue;
        literals[k] = literals[open];
        literals[open++] = literal;
    }
    if (open > 1) gc_watches_attach(watches, offset);
    if (open == 1) gc_watches_assign(watches, literals[0], offset);
    int conflict = open ? gc_watches_propagate(watches) : offset;
    if (conflict >= 0) refute(self, conflict);
    for (; conflict < 0 && known < watches->assigned && !has_failed(self); known++) {
        int literal = watches->trail[known], *reason = &watches->reasons[abs(literal)];
        if (gc_clause_at(watches, *reason)->size == 1) continue;
        explain(self, *reason, &literal, 1);
        *reason = store(self, &literal, 1);
    }
}

gc_replay *gc_replay_new(const gc_cnf *cnf) {
    gc_replay *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->stamps = calloc((size_t)cnf->variables + 1, sizeof *self->stamps);
    self->reasons = calloc((size_t)cnf->variables + 1, sizeof *self->reasons);
    bool ready = gc_watches_start(&self->watches, cnf->variables) && self->stamps && self->reasons;
    const int *literals = gc_cnf_literals(cnf);
    for (size_t k = 0, start = 0; ready && k < gc_cnf_size(cnf); k++) {
        if (literals[k]) continue;
        ready = store(self, literals + start, (int)(k - start)) >= 0;
        start = k + 1;
    }
    for (int k = 0; ready && k < cnf->clauses && !self->refuted; k++) {
        activate(self, ((const int *)(const void *)self->offsets.data)[k]);
        ready = !has_failed(self);
    }
    if (ready) return self;
    gc_replay_free(self);
    return NULL;
}

void gc_replay_free(gc_replay *replay) {
    if (!replay) return;
    gc_watches_release(&replay->watches);
    gc_buffer_free(&replay->offsets);
    free(replay->stamps);
    free(replay->reasons);
    free(replay);
}

gridcert_status gc_replay_derive(gc_replay *replay, const int *literals, int size,
                                 gridcert_error *error) {
    gc_watches *watches = &replay->watches;
    if (watches->arena.size / sizeof(int) > MAX_ARENA_INTS)
        return gc_fail(error, GRIDCERT_UNDECIDED, "the SAT proof has grown past 4 GiB");
    int known = watches->assigned;
    bool is_true = false;
    for (int k = 0; k < size && !is_true; k++) {
        is_true = watches->values[literals[k]] > 0;
        if (!watches->values[literals[k]]) gc_watches_assign(watches, -literals[k], -1);
    }
    int conflict = is_true ? -1 : gc_watches_propagate(watches);
    if (conflict >= 0) explain(replay, conflict, literals, size);
    gc_watches_backtrack(watches, known);
    if (conflict >= 0) {
        for (int k = 0; k < replay->reason_count; k++)
            gc_watches_promote(watches, replay->reasons[k]);
        int offset = store(replay, literals, size);
        if (offset >= 0) activate(replay, offset);
    }
    if (replay->count - replay->aged_at >= CLAUSES_PER_AGEING)
        gc_watches_age(watches, replay->aged_at = replay->count);
    if (has_failed(replay)) return gc_out_of_memory(error);
    if (is_true || conflict >= 0) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_FAILED, "a clause that PicoSAT learned does not follow");
}

bool gc_replay_refuted(const gc_replay *replay) {
    return replay->refuted;
}

int gc_replay_count(const gc_replay *replay) {
    return replay->count;
}

gc_derivation gc_replay_clause(const gc_replay *replay, int id) {
    const int *offsets = (const void *)replay->offsets.data;
    const gc_clause *clause = gc_clause_at(&replay->watches, offsets[id - 1]);
    return (gc_derivation){clause->literals, clause->literals + clause->size, clause->size,
                           clause->hint_count};
}

uint64_t gc_replay_bytes(const gc_replay *replay) {
    enum { WATCH_BYTES_PER_CLAUSE = 64 };
    return replay->watches.arena.capacity + replay->offsets.capacity +
           (uint64_t)replay->count * WATCH_BYTES_PER_CLAUSE;
}
